#include "run/run.h"

#include <inttypes.h>

enum { COLUMNS = 100 };

const char *const root_kinds[] = {"plain", "generational", "boxroot"};

void print_paragraph(const char *bullet, const char *paragraph) {
  struct list lines = {0};
  int indent = text_width(bullet);
  wrap(&lines, paragraph, COLUMNS - indent);
  for (size_t i = 0; i < lines.count; i++)
    printf("%*s%s\n", indent, i ? "" : bullet, lines.items[i]);
}

const char *count_of(uint64_t count, const char *noun) {
  if (count == 1)
    return format("1 %s", noun);
  return format("%" PRIu64 " %s%s", count, noun, noun[strlen(noun) - 1] == 's' ? "es" : "s");
}

void print_remarks(const struct totals *totals, const char *bullet) {
  static const char *const remarks[REMARKS] = {
      [REMARK_LOST_ENTRIES] =
          "There were too many call sites, functions or findings, and the last are missing.",
      [REMARK_HIDDEN_HANDLES] =
          "A program uses boxroot.h, but no calls of it were found. If they are in one object with "
          "its implementation, as `ocamlopt -output-complete-obj` can arrange, its roots are "
          "missing here.",
      [REMARK_SHARED_HANDLES] = "A shared library or a plugin has or uses boxroot.h. Its calls "
                                "cannot be seen, so its boxroots are missing here.",
      [REMARK_VENDORED] = "The vendored files were replaced by this rootbench's build of their "
                          "strategy, which inlines nothing, so their calls cost more here.",
      [REMARK_REDIRECTED] =
          "The program links dropin, so assignments to plain roots were not looked for.",
      [REMARK_STOPPED] = "A process was stopped at a fault that it could not survive, so the rest "
                         "of it was not checked.",
      [REMARK_LOW_ADDRESSES] = "An executable is not position-independent, so the misuse of its "
                               "constants was not seen. Link it with -ccopt -pie.",
      [REMARK_OWN_ROOTS] = "A program has a scan hook, or local roots outside its stack. So old "
                           "values that it keeps in C memory were not checked.",
      [REMARK_MAJORS_LEFT_OUT] = "To save time, some stubs were not checked for memory that a "
                                 "finaliser frees too early.",
      [REMARK_LEAKS_UNKNOWN] = "A process's memory could not be searched for leaks.",
      [REMARK_OWN_FREE] =
          "An executable has its own free, so freed roots and freed memory were not looked for.",
      [REMARK_DEBUG_RUNTIME] = "No collection can be forced on OCaml's debug runtime.",
  };
  for (size_t i = 0; i < REMARKS; i++)
    if (totals->remarks[i])
      print_paragraph(bullet, remarks[i]);
}
