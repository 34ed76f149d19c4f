/* `rootbench check`: what the checker found in a user's stubs, and how many of them it saw. */
#ifndef TOOLS_CHECK_CHECK_H
#define TOOLS_CHECK_CHECK_H

#include "run/run.h"

/* ---- kinds.c: the kinds of finding, which are the sections of tools/checker/texts.ini ---- */

struct list kind_names(void);
const char *kind_text(const char *kind, const char *key);

/* The kind under which roots left at exit are suppressed, and reported past --max-leaked. */
#define LEAKED "leaked"

/* ---- suppressions.c: the findings that the user knows of ---- */

/* Two patterns for fnmatch. */
struct suppression {
  const char *kind, *function;
};

struct suppressions {
  struct suppression *items;
  size_t count;
};

/* Those of --suppressions and --ignore-site. Dies with the line of a fault. */
struct suppressions suppressions_read(const struct request *);

/* As the journals' SUPPRESSIONS_FILE has them. */
const char *suppressions_text(const struct suppressions *);

/* Whether one names the kind, and the function or one into which that was inlined. */
bool suppresses(const struct suppressions *, const char *kind, const struct source *);

/* ---- findings.c ---- */

/* The runtime's function that was called, or "", and the calls that led there, innermost first. */
struct place {
  const char *callee;
  const struct source **calls;
  size_t count;
};

enum { PLACES = 3 };

struct finding {
  const char *kind;
  struct place places[PLACES];
  const struct source *blamed; /* its first line in the project, or else its first; may be NULL */
  bool is_suppressed;
};

/* Each once, however many processes met it. */
struct findings {
  struct finding *items;
  size_t count;
  struct map seen;
};

struct place place_read(const struct tool_run *, const struct journal *,
                        const struct journal_place *);

/* "caml_alloc, in helper src/a.c:3, in stub src/a.c:9"; "" for no place. */
const char *place_text(const struct place *);

void findings_add(struct findings *, const struct tool_run *, const struct journal *,
                  const struct suppressions *);

/* Those that are not suppressed, in the order of their files and lines. */
struct findings findings_to_report(const struct findings *);

/* A line for each of its places: what happened there, and where that is. */
struct list finding_lines(const struct finding *);

/* ---- externals.c ---- */

/* Whether the project declares the stub, and with no argument or result that is unboxed. */
bool takes_only_values(const struct tool_run *, const char *stub);

/* ---- endings.c ---- */

/* If the process crashed or hung, sentences on what its threads were last doing. */
struct list ending_lines(const struct tool_run *, const struct journal *);

/* ---- coverage.c ---- */

/* The project's stubs are the functions that its C or Rust defines and an `external` of its native
   OCaml code names. */
struct coverage {
  struct list stubs;  /* sorted */
  struct map has_run; /* of each stub, a bool */
  struct map stubs_by_file;
  bool has_run_own_c;
};

/* Reads what the command has built. */
struct coverage coverage_open(const struct tool_run *);
void coverage_add(struct coverage *, const struct journal *);
struct list stubs_not_run(const struct coverage *);

/* Whether a stub ran. A project without stubs may call OCaml, and then any of its C will do, or a
   root that it made. */
bool has_checked_something(const struct coverage *, const struct totals *);

/* ---- built_files.c: what is in the copy once the command has ended ---- */

/* The objects, archives and shared libraries, with those that it has linked and removed. */
struct list built_objects(const struct tool_run *);

/* The OCaml programs that have no checker in them, from the project's root. */
struct unchecked {
  struct list bytecode, native;
};
struct unchecked unchecked_programs(const struct tool_run *);

/* ---- report.c ---- */

struct check_result {
  const struct tool_run *run;
  struct totals totals; /* its call sites are those that left roots and are not suppressed */
  struct findings findings;
  size_t suppressed;
  const char *leak; /* the finding of --max-leaked, or NULL */
  struct list endings;
  size_t stub_count;
  struct list not_run;
  struct unchecked unchecked;
  bool is_complete;
};

void print_check_result(const struct check_result *);

/* "ran 15 of the 208 stubs" */
const char *coverage_text(const struct check_result *);

/* ---- ci.c: the findings for machines ---- */

/* Does nothing outside GitHub Actions. */
void print_annotations(const struct check_result *);

/* The first dies unless the second may write there: it replaces only a file of its own. */
void sarif_require_free(const char *path);
void sarif_write(const struct check_result *, const char *path);

/* ---- command.c ---- */

int check_command(const struct request *);

#endif
