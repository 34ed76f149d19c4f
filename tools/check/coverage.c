/* An OCaml object refers to the function of each of its `external`s, whether or not it calls it. */
#include "check/check.h"

/* Of `nm -P`'s lines, which follow one that names their object, it prints the functions that OCaml
   objects need and other objects define. An object that has the runtime in it is neither. */
static const char STUBS_AMONG_OBJECTS[] =
    "function end_object() {"
    "  for (name in types) {"
    "    if (is_ocaml && !has_runtime && types[name] == \"U\") needed[name] = 1;"
    "    if (!is_ocaml && !has_runtime && types[name] == \"T\") defined[name] = 1;"
    "  }"
    "  split(\"\", types); is_ocaml = has_runtime = 0"
    "}"
    "/:$/ { end_object(); next }"
    "{ types[$1] = $2 }"
    "$2 != \"U\" && $1 ~ /^caml.*frametable$/ { is_ocaml = 1 }"
    "$2 == \"T\" && $1 ~ /^caml_(main|startup)$/ { has_runtime = 1 }"
    "END { end_object(); for (name in needed) if (name in defined) print name }";

struct stub {
  uint64_t start, size;
  bool *has_run;
};

struct stubs {
  struct stub *items;
  size_t count;
};

/* nm complains of what is no object, and then goes on. */
static struct list lines_from(const char *pipeline, const char *argument, const char *input) {
  struct outcome listed =
      process_run((struct process){.argv = LIST("bash", "-c", pipeline, argument),
                                   .environment = LIST("LC_ALL=C"),
                                   .input = input});
  if (!outcome_ok(&listed))
    die("cannot list the project's stubs: %s", outcome_text(&listed));
  return list_split(listed.output, "\n");
}

/* nm names each file only if it is given several. */
struct coverage coverage_open(const struct tool_run *run) {
  struct list objects = built_objects(run);
  struct coverage coverage = {
      .stubs = lines_from("xargs -r -d '\\n' nm -P -p -g /dev/null 2>/dev/null | awk \"$0\" | sort",
                          STUBS_AMONG_OBJECTS, list_join(&objects, "\n"))};
  for (size_t i = 0; i < coverage.stubs.count; i++)
    map_set(&coverage.has_run, coverage.stubs.items[i], NEW(bool));
  return coverage;
}

/* A stripped file still has the names that it exports. */
static const struct stubs *stubs_in(struct coverage *coverage, const char *file) {
  struct stubs *stubs = map_get(&coverage->stubs_by_file, file);
  if (stubs)
    return stubs;
  map_set(&coverage->stubs_by_file, copy(file), stubs = NEW(struct stubs));
  struct list lines =
      lines_from("grep -w -F -f - <(for table in -p -pD; do nm -P $table --defined-only \"$0\"; "
                 "done 2>/dev/null) || (($? == 1))",
                 file, list_join(&coverage->stubs, "\n"));
  for (size_t i = 0; i < lines.count; i++) {
    struct list words = list_split(lines.items[i], " "); /* name, type, address and size */
    bool *has_run = map_get(&coverage->has_run, words.items[0]);
    if (has_run && words.count == 4)
      *PUSH(stubs->items, stubs->count) = (struct stub){
          strtoull(words.items[2], NULL, 16), strtoull(words.items[3], NULL, 16), has_run};
  }
  return stubs;
}

void coverage_add(struct coverage *coverage, const struct journal *journal) {
  coverage->has_run_own_c |= journal->has_run_own_c;
  for (size_t i = 0; i < MIN(journal->entered_count, JOURNAL_ENTERED); i++) {
    uint64_t address = journal_address(journal, journal->entered[i]);
    if (address == 0 || coverage->stubs.count == 0)
      continue;
    const struct stubs *stubs = stubs_in(coverage, journal_module(journal, address)->path);
    for (const struct stub *stub = stubs->items; stub < stubs->items + stubs->count; stub++)
      if (journal_offset(address) - stub->start < stub->size)
        *stub->has_run = true;
  }
}

struct list stubs_not_run(const struct coverage *coverage) {
  struct list names = {0};
  for (size_t i = 0; i < coverage->stubs.count; i++) {
    const bool *has_run = map_get(&coverage->has_run, coverage->stubs.items[i]);
    if (!*has_run)
      list_add(&names, coverage->stubs.items[i]);
  }
  return names;
}

bool has_checked_something(const struct coverage *coverage, const struct totals *totals) {
  if (coverage->stubs.count > 0)
    return stubs_not_run(coverage).count < coverage->stubs.count;
  for (size_t i = 0; i < totals->site_count; i++)
    if (totals->sites[i].source->is_own)
      return true;
  return coverage->has_run_own_c;
}
