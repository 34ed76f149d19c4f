#include "try/side.h"

bool keeps_own_roots(const char *strategy) {
  return same(strategy, AS_BUILT) || same(strategy, AGAINST) || same(strategy, CONTROL);
}

/* The functions of the compiler's own C code, whose roots are in every program. */
static struct list compilers_functions(const char *library) {
  struct list nm = LIST("nm", "--defined-only", "--format=just-symbols");
  struct list archives = LIST("asmrun", "threadsnat", "unix", "unixnat");
  for (size_t i = 0; i < archives.count; i++)
    list_add_format(&nm, "%s/lib%s.a", library, archives.items[i]);
  return list_split(process_run((struct process){.argv = nm}).output, "\n");
}

/* A stub that ends with a jump to the function seems to be caml_c_call, which called the stub. */
static bool is_the_programs(const char *executable, const char *address,
                            const struct list *compilers) {
  struct outcome named =
      process_run((struct process){.argv = LIST("addr2line", "-f", "-e", executable, address)});
  const char *function = strsep(&named.output, "\n");
  return after(function, "caml_c_call") || !list_has(compilers, function);
}

struct candidates candidates_survey(struct side *side, struct cases cases,
                                    const struct scope *scope) {
  const char *tools = side_tools(side, LIST("survey", "for_runtime.txt"), "", scope);
  const char *version = side_link(
      side, (struct addition){.first = LIST(format("@%s/survey", tools)),
                              .last = LIST(side_report_source(side, "survey"), "-lpthread")});
  const char *report = format("%s/survey", side->reports);
  write_file(report, "");
  rehearse_version(side, version, " once its roots were replaced", cases);

  struct list notes = list_split(read_file(report, SIZE_MAX, NULL), "\n"), seen = {0};
  struct list compilers = compilers_functions(side->toolchain->prefix);
  struct candidates candidates = {0};
  for (size_t i = 0; i < notes.count; i++)
    list_add_new(&seen, notes.items[i]);
  side_restore(side, version, side->copy.root);
  for (size_t i = 0; i < seen.count; i++) {
    char *executable = copy(seen.items[i]);
    const char *interface = strsep(&executable, " ");
    const char *address = strsep(&executable, " ");
    if (same(interface, "header"))
      candidates.for_header = true;
    else if (candidates.for_runtime.count == 0 && is_the_programs(executable, address, &compilers))
      candidates.for_runtime =
          words_of(read_file(format("%s/for_runtime.txt", tools), MAX_FILE_BYTES, NULL));
  }
  return candidates;
}

bool candidates_have(const struct candidates *candidates, const char *strategy) {
  return keeps_own_roots(strategy) || candidates->for_header ||
         list_has(&candidates->for_runtime, strategy);
}

/* A layout has a gap before the strategy, and one between it and the program. */
struct list linking_tools(struct linking linking, const struct candidates *candidates) {
  struct list tools = {0};
  if (linking.layout)
    list_add_format(&tools, "gaps/%da.o", linking.layout);
  if (list_has(&candidates->for_runtime, linking.strategy))
    list_add_format(&tools, "runtime/%s", linking.strategy);
  else if (!keeps_own_roots(linking.strategy))
    list_add_format(&tools, "header/%s", linking.strategy);
  if (linking.layout)
    list_add_format(&tools, "gaps/%db.o", linking.layout);
  if (linking.probed)
    list_add(&tools, "probe");
  return tools;
}

struct addition linking_words(struct linking linking, const struct candidates *candidates,
                              const struct side *side, const char *folder) {
  struct addition addition = {0};
  struct list tools = linking_tools(linking, candidates);
  for (size_t i = 0; i < tools.count; i++)
    list_add_format(&addition.first, "%s%s/%s", after(tools.items[i], "gaps/") ? "" : "@", folder,
                    tools.items[i]);
  if (linking.probed)
    addition.last = LIST(side_report_source(side, "probe"), "-ljansson", "-lpthread", "-lm");
  else if (!keeps_own_roots(linking.strategy))
    addition.last = LIST("-lpthread", "-lm");
  return addition;
}
