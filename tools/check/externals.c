/* Compiled code does not say which stubs are unboxed, so the project's sources are searched. */
#include "check/check.h"

/* From the keyword to the attributes after the stub's names. */
#define DECLARATION                                                                                \
  "\\bexternal\\b[^=\"]*=(\\s*\"[^\"]*\")?\\s*\"%s\"(\\s*\"[^\"]*\")*(\\s*\\[@@[^]]*\\])*"

static bool is_declared_boxed(const struct tool_run *run, const char *stub) {
  if (!made_of(stub, "_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" DIGITS))
    return false;
  struct outcome found = process_run((struct process){
      .argv =
          LIST("bash", "-c", "grep -r -h -s -o -z -P --include='*.ml' \"$0\" \"$1\" | tr '\\0' ' '",
               format(DECLARATION, stub), run->copy.root),
      .environment = LIST("LC_ALL=C")});
  for (const char **mark = LIST("@unboxed", "@untagged", "@ocaml.un", "\"float\"").items; *mark;
       mark++)
    if (strstr(found.output, *mark))
      return false;
  return outcome_ok(&found) && *found.output;
}

bool takes_only_values(const struct tool_run *run, const char *stub) {
  static struct map answers;
  bool *answer = map_get(&answers, stub);
  if (!answer) {
    map_set(&answers, stub, answer = NEW(bool));
    *answer = is_declared_boxed(run, stub);
  }
  return *answer;
}
