/* A case is one workload with one value for each setting, on one compiler. The same struct goes
   from the plan to the report. */
#ifndef DRIVER_PLAN_CASE_H
#define DRIVER_PLAN_CASE_H

#include "driver/base/list.h"

enum { MAX_ROUNDS = 1000 };

/* A run's metric is one of the first two. */
enum pass { PASS_TIME, PASS_INSTRUCTIONS, PASS_PROBE, PASS_COUNT };
extern const char *const pass_names[PASS_COUNT + 1]; /* up to NULL */

/* The baseline's program, run a second time under this name. It is never probed. */
#define CONTROL "control"

struct run_case {
  const char *ocaml, *workload, *label; /* together they identify it; `ocaml` is a label */
  const char *group, *title, *baseline;
  struct list strategies; /* the baseline first */
  struct list tags;       /* the group's key `figure` */
  struct pair *settings;  /* such as "size", "gc.minor_heap", "build.POOL_LOG_SIZE" */
  size_t setting_count;
  struct list swept; /* the settings that vary in its group, and "ocaml" if that does */

  int rounds[PASS_COUNT]; /* as planned; 0 for a pass that it does not have */
  long long most_rounds;  /* up to which an open verdict may double the timed rounds; 0: none may */
  const char *variant, *probe_variant, *params; /* how its programs are built */
  /* A program is stopped once it has run `stop_factor` times as long as that of `stop_rival`. */
  double stop_factor;
  const char *stop_rival; /* "": none is stopped */

  /* These are set once the samples are read. */
  struct cell *cells; /* one for each strategy */
  size_t cell_count;
  int host; /* index into the run's hosts; -1 without samples */
};

/* "5.3.0 workload group size=10" */
char *case_identity(const struct run_case *);

/* "" if the case does not have it. "ocaml" counts as a setting. */
const char *case_setting(const struct run_case *, const char *setting);

/* How many rounds of the pass are planned for the strategy. */
int case_rounds(const struct run_case *, const char *strategy, enum pass);

/* How many processes it takes, if none fails. */
size_t case_sample_count(const struct run_case *);

/* The letter of OCAMLRUNPARAM that a setting such as "gc.minor_heap" sets, or NULL. */
const char *gc_letter(const char *setting);
#define GC_SETTINGS "gc.minor_heap", "gc.space_overhead"

/* Whether the setting goes to the workload's program, as an option. */
bool is_workload_option(const char *setting);

#endif
