/* From the command line, the experiment and the workloads' files to a plan, which is all that
   decides what a run measures. meta.json stores it. */
#ifndef DRIVER_PLAN_PLAN_H
#define DRIVER_PLAN_PLAN_H

#include "driver/base/base.h"

/* ---- What the user asked for, still as text. commands/options.c says what each means. ---- */

/* NULL where not given. */
struct request {
  const char *preset, *experiment, *impl, *workload, *with_workload, *ocaml, *set, *external;
  const char *rounds, *most_rounds, *metric, *method, *seed, *timeout, *memory;
  const char *job, *precision, *budget, *hosts, *ssh, *remote;
  const char *run, *results, *plots, *host_name, *dry_run, *resume, *no_report;
  const char *formats, *width, *all, *threshold, *strict;
  const char *build, *input, *check, *ignore, *status, *keep, *against, *max_leaked, *ignore_site;
  const char *namespace;
  const char *suppressions, *sarif, *record;
  struct list operands;
  struct list program; /* the operands of `try`, once it has made a workload of them */
};

/* ---- case.c: one workload with one value for each setting, on one compiler ---- */

enum { MAX_ROUNDS = 1000 };

/* A run's metric is one of the first two. */
enum pass { PASS_TIME, PASS_INSTRUCTIONS, PASS_PROBE, PASS_BREAKDOWN, PASS_COUNT };
extern const char *const pass_names[PASS_COUNT + 1]; /* up to NULL */

/* The baseline's program, run a second time under this name. It is only timed. */
#define CONTROL "control"

/* A user's program, linked as its build links it; and the same of its other build. The second is
   the baseline if there is one. */
#define AS_BUILT "as_built"
#define AGAINST "against"

/* The variant of the archives that are installed, and so of those that a project is linked with. */
#define PROJECT_VARIANT "pic"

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

  /* These are not stored. */
  bool trusts_turns; /* its programs need not run alone first */
  double turn_seconds;

  /* These are set once the samples are read. */
  struct cell *cells; /* one for each strategy */
  size_t cell_count;
  int host; /* index into the run's hosts; -1 without samples */
};

/* "5.3.0 workload group size=10" */
char *case_identity(const struct run_case *);

/* "" if the case does not have it. "ocaml" counts as a setting. */
const char *case_setting(const struct run_case *, const char *setting);

/* Whether its workload is a project, which has a build of its own. */
bool case_is_project(const struct run_case *);

/* How many rounds of the pass are planned for the strategy. */
int case_rounds(const struct run_case *, const char *strategy, enum pass);

/* How many processes it takes, if none fails. */
size_t case_sample_count(const struct run_case *);

/* The letter of OCAMLRUNPARAM that a setting such as "gc.minor_heap" sets, or NULL. */
const char *gc_letter(const char *setting);
#define GC_SETTINGS "gc.minor_heap", "gc.space_overhead", "gc.max_overhead"

/* Whether the setting goes to the workload's program, as an option. */
bool is_workload_option(const char *setting);

/* ---- descriptions.c: what workload.ini and strategy.ini say; "" where they are silent ---- */

/* A run stores these, so that its report needs no sources. */
struct strategy {
  const char *name, *about, *family;
  const char *colour, *marker; /* such as "#0072b2" and "filled_circle" */
  long long rank;              /* its place in figures and tables, from 1; 0: after the others */
  bool registers_nothing;      /* it is there to compare with, and wins nothing */
  bool yardstick;              /* it is repeated in the panel of every family */
  bool only_if_listed;         /* it runs only in the groups that name it */
};

struct metric_description {
  const char *name, *label, *unit;
  const char *better; /* "lower" or "higher" */
};

struct workload {
  const char *name, *about;
  const char *baseline; /* of the groups that name none */
  struct list figures;  /* the tags that it adds to those which a group's `figure` may have */
  struct list headline; /* the metrics by which a case that is not timed is judged, best first */
  struct list domains;  /* the settings that add up to its number of domains */
  bool interleave;      /* whether it may be stopped and continued, whatever it is seen to do */
  struct metric_description *metrics;
  size_t metric_count;
  struct pair *facts; /* of a project; see workload_fact */
  size_t fact_count;

  /* The rest is not stored. */
  const char *folder;
  bool is_outside;                     /* of the source tree */
  const char *strategies, *stop_after; /* for the groups that lack these keys */
  const struct section *program;       /* its [program], which is for an adopter to read; or NULL */
  const struct supplier *supplier;     /* NULL if our Make builds its programs */
};

/* What a run keeps of a project: its "run", "stdin" and "threshold", and under AS_BUILT and AGAINST
   which revision each build was. "" if it is not known. */
const char *workload_fact(const struct workload *, const char *key);

extern const struct shape strategy_shape, workload_shape;

/* Each gives a blank description if there is no file, and dies at a fault in one. The folder may
   be NULL, for the source tree's. */
struct strategy strategy_read(const char *name);
struct workload workload_read(const char *name, const char *folder);

/* ---- plan.c ---- */

/* How the programs of a timed round share the machine. The last has each case get one of the
   others. */
enum method { METHOD_SEQUENTIAL, METHOD_INTERLEAVED, METHOD_AUTO, METHOD_COUNT };
extern const char *const method_names[METHOD_COUNT + 1]; /* up to NULL */

/* A compiler. In a run from before these were stored, the first three are the version. */
struct toolchain {
  const char *label, *version;
  const char *source; /* what scripts/with-ocaml finds it by: its version, or a prefix */
  const char *prefix; /* its standard library */
  const char *digest; /* of its runtime and headers */
};

struct plan {
  enum pass metric;
  enum method method;
  long long rounds, seed, timeout_ms;
  long long layouts; /* how many ways each timed program is linked; 0 in a first-release run */
  const char *ocamlrunparam;

  /* In a plan just made, all cases of the first compiler come first, then the same for the next. */
  struct run_case *cases;
  struct toolchain *toolchains;
  size_t case_count, toolchain_count;
  /* Whether cases that differ in their compiler alone ran in the same rounds. */
  bool shared_rounds;

  struct workload *workloads;
  struct strategy *strategies;
  size_t workload_count, strategy_count;

  /* For the analysis: the experiment's [claim ...] and [figure ...] sections, and its `study`. */
  struct sections claims;
  const char *study;

  struct map index; /* a case's identity -> the case */
};

/* Call it once the cases are final. Returns a case that is there twice, or NULL. */
const struct run_case *plan_index(struct plan *);

/* Each gives NULL if the plan has none. */
struct run_case *plan_case(const struct plan *, const char *ocaml, const char *workload,
                           const char *label);
const struct toolchain *plan_toolchain(const struct plan *, const char *label);
const struct workload *plan_workload(const struct plan *, const char *name);
const struct strategy *plan_strategy(const struct plan *, const char *name);

/* Adds from the source tree each description that its cases need and it lacks. */
void plan_describe(struct plan *);

/* A job is a case on all the compilers. In a plan just made, job `j` is the cases j, j + count...
 */
size_t plan_job_count(const struct plan *);

/* ---- experiment.c: an experiment file with the user's options laid over it ---- */

/* Users know a preset as the benchmark's profile: --profile, PROFILE, and the key `profile`. */
#define PRESETS "smoke", "default", "full", "paper", "large"

struct experiment {
  const char *path;
  const char *name; /* the file's, without folder or extension */
  const char *title;
  const char *preset; /* "" if it takes no cases from the workloads' own files */
  struct plan plan;   /* what the experiment decides of it: all but compilers and cases */
  int most_rounds;
  double most_seconds;    /* of measuring, up to which they may be doubled */
  bool rounds_are_fixed;  /* by the command line or the metric, so no group has its own number */
  struct pair *compilers; /* a label, or NULL; and a version, a path, or "" for the one on PATH */
  size_t compiler_count;
  struct sections groups;
};

/* Dies at a fault, with its file and line. */
struct experiment experiment_read(const struct request *);

/* Where a path in the experiment's file leads. */
const char *experiment_relative(const struct experiment *, const char *path);

/* The names of the files in harness/experiments/, without ".ini". */
struct list shipped_experiments(void);

/* ---- scope.c: the workloads and strategies that a request can name, ours and the user's ---- */

/* What the source tree can build. */
struct catalogue {
  struct list workloads, strategies, test_strategies, parameters;
  struct list baselines; /* the first is that of a group whose workload chooses none */
};

/* Gives a workload that has a [program] its supplier, baseline and facts. */
typedef void adopter(struct workload *);

struct scope {
  struct catalogue catalogue;
  struct list runnable;  /* every name that has programs: baselines and all kinds of strategies */
  struct list if_listed; /* those that run only in a group that names them */
  struct list outsiders; /* the outside strategies, which join every group */
  struct list externals; /* "name=path" for each of their files; a name may repeat */
  struct list chosen;    /* from --impl */

  struct workload *workloads; /* as catalogue.workloads, to which those from outside are added */
  size_t workload_count;
  struct list wanted;  /* from --workload; empty: all */
  struct list figures; /* the tags of all workloads */
  adopter *adopt;
};

/* Where a group of the experiment has a folder as its workload, this puts the name instead. */
struct scope scope_make(const struct request *, struct experiment *, struct catalogue, adopter *);

/* Dies unless it is known. */
const struct workload *scope_workload(const struct scope *, const char *name, const char *where);

/* Dies unless a workload may have the name, which is its folder's. */
void require_workload_name(const char *where, const char *name);
#define RESERVED_NAMES "conformance", "experiment", "layouts", "probe"

/* Whether Make can have the path in its rules, where most punctuation has a meaning. */
bool suits_make(const char *path);

/* ---- group.c: a section of an experiment. Its cases are all combinations of its values. ---- */

#define VARIANT_KEY "build.variant"

struct axis {
  const char *key, *where;
  struct list values;
};

struct group {
  const char *where;
  /* What its cases have in common. It has no strategies if --impl leaves nothing to compare. */
  struct run_case common;
  struct axis *axes; /* one for each setting */
  size_t axis_count;
};

/* Dies at a fault, with its file and line. Workload options are checked later, by the workload. */
struct group group_read(const struct section *, const struct experiment *, const struct scope *);

/* The keys, other than workload options, that a group may have. */
struct list group_keys(const struct catalogue *);

double group_case_count(const struct group *);

/* The case of that index, but for its compiler. */
struct run_case group_case(const struct group *, size_t index);

/* ---- Whoever hands in the programs of a workload, in place of our Make. It has built them before
   the last two are called. ---- */

struct invocation;

struct supplier {
  /* Completes a group that has been read, or dies at what its programs cannot do. */
  void (*fit)(const struct workload *, struct group *, const struct scope *);
  uint64_t (*digest)(const struct workload *, const struct run_case *, const char *strategy);
  struct invocation (*invocation)(const struct plan *, const struct run_case *,
                                  const char *strategy, enum pass, int layout);
  const char *why_alone; /* why its programs take turns only if the user asks */
};

/* ---- planner.c: from the sections of an experiment, and of its preset, to the cases ---- */

enum { MAX_CASES = 10000, MAX_SAMPLES = 1000000 };

struct groups {
  struct group *items;
  size_t count;
};

/* The preset's groups and then the file's own, narrowed by --workload and changed by --set. */
struct groups groups_read(const struct experiment *, const struct request *, const struct scope *);

/* Dies at a plan past the limits. */
struct plan groups_plan(struct groups, const struct experiment *, const struct scope *,
                        struct toolchain *, size_t toolchain_count);

/* Leaves the plan with the cases of one job, counted from 0. */
void plan_keep_job(struct plan *, size_t job);

#endif
