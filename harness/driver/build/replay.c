#include "driver/build/replay.h"

#include "project/spy/spy.h"

#include <fnmatch.h>

#define SOURCE "[!-]*.@(c|cc|cpp|cxx)"
#define MAKES_NO_PROGRAM "@(-[cESMr]|-MM|-shared|--version|-dump*|?(-)-print-*)"
#define LINKER_OUTPUT "-Wl,-?(-)@(Map|dependency-file|retain-symbols-file)"
#define DROPPED_WITH_NEXT "@(-o|-M[FTQJ]|" LINKER_OUTPUT ")"
#define DROPPED                                                                                    \
  "@(-o*|-s|-M?(M)D|-M[PFTQJ]*|-Wp,-M*|-save-temps*|-Wl,-[sSx]|"                                   \
  "-Wl,-?(-)@(strip-all|strip-debug|discard-all)|" LINKER_OUTPUT "?(=*))"

/* Our header has the guard of ocaml-boxroot's, whose inline functions end in these calls. */
#define HEADER format("%s/impl/include/boxroot.h", home_directory())
#define SLOW_PATHS "(bxr|boxroot)_(create|alloc_slot|modify|delete)_slow"

/* In an archive, a member follows its size, in ten digits, and two more bytes. */
enum { SIZE_TO_MEMBER = 12 };

static const size_t LARGEST_INPUT = (size_t)4 << 30;

bool matches(const char *extended_glob, const char *text) {
  return fnmatch(extended_glob, text, FNM_EXTMATCH) == 0;
}

static const char *path_in(const char *folder, const char *path) {
  path = *path == '/' ? path : format("%s/%s", folder, path);
  return file_exists(path) ? real_path(path) : path;
}

static void take_word(struct command *command, struct word word, const char *previous) {
  if (same(previous, "-o") || matches("-o?*", word.text))
    command->output = path_in(command->folder, word.text + (same(previous, "-o") ? 0 : 2));
  command->links &= !matches(MAKES_NO_PROGRAM, word.text);
  command->compiles |= same(word.text, "-c");
  if (!matches(DROPPED_WITH_NEXT, previous) && !matches(DROPPED, word.text))
    *PUSH(command->words, command->count) = word;
}

static struct command command_read(const struct site *site, const char *path) {
  struct command command = {.links = true};
  struct word *words = NULL;
  size_t size, count = 0;
  const char *item = read_file(path, LARGEST_INPUT, &size), *end = item + size;
  for (; item < end && *item != TAG_END; item += strlen(item) + 1) {
    const char *text = item + 1;
    struct word *word = count ? &words[count - 1] : &(struct word){0};
    if (*item == TAG_FOLDER) /* a sandbox is gone by now */
      command.folder = *text && file_exists(text) ? text : site->project.folder;
    else if (*item == TAG_COMPILER)
      command.compiler = text;
    else if (*item == TAG_VARIABLE && strchr(text, '='))
      list_add(&command.variables, text);
    else if (*item == TAG_WORD)
      PUSH(words, count)->text = text;
    else if (*item == TAG_PREFIX)
      word->prefix = text;
    else if (*item == TAG_PATH)
      word->file = text;
    else if (*item == TAG_COPY && word->file &&
             !strstr(text, format("/%s/", file_identity(word->file))))
      *word = (struct word){format("%s%s", word->prefix, text), word->prefix, text};
  }
  if (item >= end)
    die("cannot keep the inputs of the build's commands in %s; is that disk full?", site->work);
  for (size_t i = 0; i < count; i++)
    take_word(&command, words[i], i ? words[i - 1].text : "");
  return command;
}

struct command *commands_recorded(const struct site *site) {
  const char *folder = format("%s/spy/commands", site->work);
  struct list names = names_in(folder, "");
  struct command *commands = allocate(names.count + 1, sizeof *commands);
  for (size_t i = 0; i < names.count; i++)
    commands[names.count - 1 - i] = command_read(site, format("%s/%s", folder, names.items[i]));
  return commands;
}

struct process command_again(const struct site *site, const struct command *command,
                             struct relink link) {
  struct list argv = LIST("env", "-i", "--");
  list_extend(&argv, &command->variables);
  struct list ours = LIST(format("TMPDIR=%s", site->work), "CCACHE_DISABLE=1", command->compiler);
  list_extend(&argv, &ours);
  list_extend(&argv, &link.first);
  for (size_t i = 0; i < command->count; i++)
    list_add(&argv, command->words[i].text);
  list_extend(&argv, &link.last);
  list_add_format(&argv, "-o%s", link.output);
  return (struct process){.argv = argv, .directory = command->folder};
}

static const char *new_file(const struct site *site, const char *name) {
  static int made;
  const char *folder = format("%s/recompiled/%d", site->work, ++made);
  make_directories(folder);
  return format("%s/%s", folder, basename(name));
}

/* Compiles one of the command's sources, with that header first if there is one. NULL if it fails.
 */
static const char *compile(const struct site *site, struct command command,
                           const struct word *source, const char *header) {
  const struct word *all = command.words, *end = all + command.count;
  for (command.words = NULL, command.count = 0; all < end; all++)
    if (all == source || !matches(SOURCE, all->text))
      *PUSH(command.words, command.count) = *all;
  struct relink how = {new_file(site, format("%s.o", source->text)),
                       .first = LIST("-c", "-w", header ? "-include" : NULL, header)};
  struct outcome outcome = process_run(command_again(site, &command, how));
  return outcome_ok(&outcome) ? how.output : NULL;
}

/* A copy of the object or archive in which `better` stands for `object`; or the file itself, if it
   does not hold that. Names are no guide: an archive may have two members of one. */
static const char *replaced_in(const struct site *site, const char *file, const char *object,
                               const char *better) {
  size_t size, old_size, new_size;
  const char *bytes = read_file(file, LARGEST_INPUT, &size);
  const char *old = read_file(object, LARGEST_INPUT, &old_size);
  const char *new = read_file(better, LARGEST_INPUT, &new_size);
  const char *found = memmem(bytes, size, old, old_size), *path = new_file(site, file);
  if (!found || size == old_size || !after(bytes, "!<arch>\n"))
    return found && size == old_size ? better : file;
  FILE *copy = output_open(path);
  const char *rest = found + old_size + old_size % 2;
  fwrite(bytes, 1, found - SIZE_TO_MEMBER - bytes, copy);
  fprintf(copy, "%-10zu`\n", new_size);
  fwrite(new, 1, new_size + new_size % 2, copy);
  fwrite(rest, 1, bytes + size - rest, copy);
  output_close(copy, path);
  process_run((struct process){.argv = LIST("ranlib", path)});
  return path;
}

static bool inlines(const char *file) {
  return file && symbols_of(LIST("--undefined-only", file), SLOW_PATHS).count > 0;
}

/* Pairs each object of the build that inlines with the same one compiled with our header. The
   library's own object fails to compile so, and is missed only if a link needs it. */
static struct pair *recompile(const struct site *site) {
  struct list seen = files_seen(site), objects = {0};
  for (size_t i = 0; i < site->link->count; i++)
    if (site->link->words[i].file)
      list_add_new(&seen, site->link->words[i].file);
  for (size_t i = 0; i < seen.count; i++)
    if (matches("*.o", seen.items[i]) && inlines(seen.items[i]))
      list_add(&objects, seen.items[i]);
  if (objects.count > 0)
    watch_build(site, objects); /* it fails if it takes one of them as given */
  struct pair *pairs = NULL;
  size_t count = 0;
  for (const struct command *c = commands_recorded(site); c->compiler; c++)
    for (const struct word *source = c->words; source < c->words + c->count; source++) {
      if (!c->compiles || !matches(SOURCE, source->text))
        continue;
      const char *name = basename(source->text), *better;
      const char *object =
          c->output ? c->output
                    : format("%s/%.*s.o", c->folder, (int)(strrchr(name, '.') - name), name);
      object = file_exists(object) ? object : compile(site, *c, source, NULL);
      if (inlines(object) && (better = compile(site, *c, source, HEADER)))
        *PUSH(pairs, count) = (struct pair){object, better};
    }
  return count ? pairs : NEW(struct pair);
}

struct command link_without_inlining(const struct site *site) {
  struct command link = *site->link;
  const struct pair *pairs = NULL;
  link.words = allocate(link.count, sizeof *link.words);
  for (size_t i = 0; i < link.count; i++) {
    const struct word *word = &site->link->words[i];
    bool is_source = matches(SOURCE, word->text);
    const char *file = is_source ? compile(site, *site->link, word, NULL) : word->file;
    link.words[i] = *word;
    if (!inlines(file))
      continue;
    if (is_source)
      file = compile(site, *site->link, word, HEADER);
    else
      for (const struct pair *p = pairs = pairs ? pairs : recompile(site); p->key; p++)
        file = replaced_in(site, file, p->key, p->value);
    if (!file || inlines(file))
      die("cannot swap the roots of %s. It inlines the functions of a bundled library, and the "
          "build does not compile it again, or it does not compile with %s",
          word->text, HEADER);
    link.words[i].text = format("%s%s", word->prefix, file);
  }
  return link;
}
