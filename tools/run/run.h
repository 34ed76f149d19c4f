/* Runs a user's command with the checker or the profiler in each OCaml program that it links, and
   reads what they wrote. */
#ifndef TOOLS_RUN_RUN_H
#define TOOLS_RUN_RUN_H

#include "driver/plan/plan.h"
#include "journal/journal.h"
#include "project/project.h"

/* ---- run.c ---- */

struct tool {
  const char *name;         /* its folder in tools/ */
  const char *command;      /* of rootbench, for messages */
  struct list flags;        /* for the project's C files */
  const char *headers;      /* a folder that those search first, or NULL */
  struct list vendored;     /* the strategies for whose vendored files it has other words */
  const char *suppressions; /* the text of the journals' SUPPRESSIONS_FILE */
  double timeout;           /* unless the request has one; 0: none */
  bool records;             /* whether to write the RECORDING_REQUEST_FILE */
};

struct hung_process {
  int pid;
  const char *command;
};

struct tool_run {
  struct private_copy copy;
  const char *journals, *inputs; /* folders; the second is that of injection_inputs */
  const char *failure;           /* "The command failed (...)", or NULL */
  bool was_interrupted;
  double timeout;
  struct hung_process *hung;
  size_t hung_count;
};

/* Goes by the request's operands, --build, --stdin, --status, --ocaml and --timeout. What ran
   during a --build that succeeded leaves no journal. */
struct tool_run tool_run(const struct tool *, const struct request *);

/* Whether the command ran to its end, and ended as it should. */
bool run_is_whole(const struct tool_run *);

/* A sentence for each reason why it is not. */
struct list run_troubles(const struct tool_run *);

/* ---- overseer.c ---- */

/* As process_run. It stops each hung process, and notes it in the run: one with the tool in it that
   lasts longer than the timeout, or those that the others wait for when no process has started or
   ended for so long. It passes SIGINT and SIGTERM on to the command, and a second one kills. */
struct outcome oversee(struct process, struct tool_run *);

/* ---- journals.c ---- */

/* The journal is good only during the visit. */
typedef void journal_visit(const struct journal *, void *context);

/* The roots that were made at one call site, in all processes; a peak is the highest in any. */
struct call_site {
  struct source *source;
  const char *callers; /* NULL, unless this is the estimate of those made for these callers */
  enum root_kind kind;
  bool assigned;
  uint64_t made, live, peak, lifetimes, longest_lifetime;
};

/* What all journals have, summed. */
struct totals {
  size_t processes, unfinished;
  struct list programs; /* their names */
  bool remarks[REMARKS];
  uint64_t minor_collections, major_cycles, forced_collections;
  int64_t spent[TIME_USES], clock_cost;
  struct call_site *sites, *chains; /* without callers and with them; by roots made, most first */
  size_t site_count, chain_count;
};

/* Reads each journal once, and has it visited unless `visit` is NULL. */
struct totals journals_read(const struct tool_run *, journal_visit *visit, void *context);

/* ---- sources.c: from an address to the source ---- */

struct source {
  const char *function;
  const char *path; /* from the project's root if `is_own`, or else a bare name */
  long line;        /* 0 if it is not known */
  bool is_own;
  struct source *outer; /* the place in the function into which this one was inlined, or NULL */
};

struct source *source_at(const struct tool_run *, const struct journal *, uint64_t address);

/* "function path:line", or the function alone. */
const char *source_text(const struct source *);

/* ---- printing.c ---- */

extern const char *const root_kinds[];

/* With a hanging indent. */
void print_paragraph(const char *bullet, const char *paragraph);

/* What the tool could not see. */
void print_remarks(const struct totals *, const char *bullet);

/* "1 stub", "2 stubs". */
const char *count_of(uint64_t count, const char *noun);

#endif
