#include "run/run.h"

#include <inttypes.h>

/* "FILE 0xOFFSET" -> struct source */
static struct map known;

static const char *key_of(const struct journal *journal, uint64_t address) {
  return format("%s 0x%016" PRIx64, journal_module(journal, address)->path,
                journal_offset(address));
}

/* From "camlMy__Module__run_12" comes "My.Module.run". */
static const char *function_name(const char *symbol) {
  const char *name = after(symbol, "caml");
  if (!name || !isupper((unsigned char)*name))
    return symbol;
  char *dotted = copy(name), *stamp = strrchr(dotted, '_');
  if (stamp && made_of(stamp + 1, DIGITS))
    *stamp = '\0';
  for (char *joint = strstr(dotted, "__"); joint; joint = strstr(joint, "__")) {
    memmove(joint, joint + 1, strlen(joint));
    *joint = '.';
  }
  return dotted;
}

/* Without "." and "..", and without what dune puts before the path of a source that it copies:
   _build/CONTEXT, or _build/.sandbox/DIGEST/CONTEXT. */
static const char *source_path(const char *built) {
  struct list steps = list_split(built, "/"), kept = {0};
  for (size_t i = 0; i < steps.count; i++) {
    const char *step = steps.items[i];
    if (same(step, "_build") && i + 2 < steps.count)
      i += same(steps.items[i + 1], ".sandbox") ? 3 : 1;
    else if (same(step, "..") && kept.count > 0)
      kept.count--;
    else if (!same(step, "."))
      list_add(&kept, step);
  }
  return list_join(&kept, "/");
}

/* Dune 3 calls the top of each project's build /workspace_root, that of an installed library too.
 */
static const char *own_path(const struct private_copy *copy, const char *path) {
  const char *below = path_below(path, copy->root);
  if (below)
    return source_path(below);
  below = path_below(path, "/workspace_root");
  const char *workspace = outermost_workspace(copy->folder, path_parent(copy->root));
  if (below && workspace && folder_has(workspace, below))
    return source_path(format("%s%s", path_below(workspace, copy->root), below));
  return NULL;
}

/* The place is "/folder/file.c:3 (discriminator 1)". Without line tables its number is "?" or 0. */
static struct source *new_source(const struct tool_run *run, const char *symbol,
                                 const char *place) {
  const char *colon = strrchr(place, ':');
  const char *path = format("%.*s", colon ? (int)(colon - place) : 0, place);
  const char *own = own_path(&run->copy, path);
  struct source *source = NEW(struct source);
  *source = (struct source){.function = printable(function_name(symbol)),
                            .path = printable(own ? own : basename(path)),
                            .line = colon ? strtol(colon + 1, NULL, 10) : 0};
  source->is_own = own && source->line > 0;
  return source;
}

static void ask(struct list *offsets, const struct journal *journal,
                const struct journal_module *module, const uint64_t *addresses, size_t count) {
  for (const uint64_t *address = addresses; address < addresses + count; address++)
    if (*address && journal_module(journal, *address) == module)
      list_add_format(offsets, "%" PRIx64 "\n", journal_offset(*address));
}

/* addr2line takes long to start, so it is asked at once for the module's other addresses. */
static struct list offsets_with(const struct journal *journal, uint64_t address) {
  const struct journal_module *module = journal_module(journal, address);
  struct list offsets = {0};
  ask(&offsets, journal, module, &address, 1);
  for (size_t i = 0; i < MIN(journal->site_count, JOURNAL_SITES); i++) {
    ask(&offsets, journal, module, &journal->sites[i].address, 1);
    ask(&offsets, journal, module, journal->sites[i].callers, JOURNAL_DEPTH);
  }
  for (size_t i = 0; i < MIN(journal->finding_count, JOURNAL_FINDINGS); i++) {
    ask(&offsets, journal, module, journal->findings[i].here.calls, JOURNAL_DEPTH);
    ask(&offsets, journal, module, journal->findings[i].there.calls, JOURNAL_DEPTH);
  }
  return offsets;
}

/* For each address, addr2line prints itself, and then a function and a place for the call and for
   each function into which that one was inlined. A vendored header's own are left out. */
static void look_up(const struct tool_run *run, const struct journal *journal, uint64_t address) {
  const char *file = journal_module(journal, address)->path;
  struct list offsets = offsets_with(journal, address);
  struct outcome named =
      process_run((struct process){.argv = LIST("addr2line", "-a", "-f", "-i", "-C", "-e", file),
                                   .input = list_join(&offsets, "")});
  struct list lines = list_split(named.output, "\n");
  const char *key = NULL;
  struct source *inner = NULL;
  for (size_t i = 0; i + 1 < lines.count; i++) {
    if (after(lines.items[i], "0x")) {
      key = format("%s %s", file, lines.items[i]);
      inner = NULL;
      continue;
    }
    const char *symbol = lines.items[i++];
    if (!key || after(symbol, "rbx_inline_"))
      continue;
    struct source *source = new_source(run, symbol, lines.items[i]);
    if (inner)
      inner->outer = source;
    else
      map_set(&known, key, source);
    inner = source;
  }
}

struct source *source_at(const struct tool_run *run, const struct journal *journal,
                         uint64_t address) {
  if (address == 0)
    return new_source(run, "??", "");
  const char *key = key_of(journal, address);
  if (!map_get(&known, key))
    look_up(run, journal, address);
  if (!map_get(&known, key)) /* its file has gone */
    map_set(&known, key,
            new_source(run, format("(%s)", journal_module(journal, address)->name), ""));
  return map_get(&known, key);
}

const char *source_text(const struct source *source) {
  if (source->line == 0)
    return source->function;
  return format("%s %s:%ld", source->function, source->path, source->line);
}
