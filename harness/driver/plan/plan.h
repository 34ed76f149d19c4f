/* From the command line, the experiment and the workloads' files to a plan, which is all that
   decides what a run measures. meta.json stores it. */
#ifndef DRIVER_PLAN_PLAN_H
#define DRIVER_PLAN_PLAN_H

#include "driver/base/base.h"

/* ---- What the user asked for, still as text. commands/options.c says what each means. ---- */

/* NULL where not given. */
struct request {
  const char *profile, *experiment, *impl, *workload, *with_workload, *ocaml, *set, *external;
  const char *rounds, *most_rounds, *metric, *method, *seed, *timeout, *memory;
  const char *job, *precision, *budget, *hosts, *ssh, *remote;
  const char *run, *results, *plots, *host_name, *dry_run, *resume, *no_report;
  const char *formats, *width, *all, *threshold, *strict;
  const char *build, *input, *check, *ignore, *status, *keep, *against, *max_leaked, *ignore_site;
  const char *namespace;
  const char *suppressions, *sarif;
  struct list operands;
  struct list program; /* the operands of `try`, once it has made a workload of them */
};

/* ---- case.c: one workload with one value for each setting, on one compiler ---- */

enum { MAX_ROUNDS = 1000 };

/* A run's metric is one of the first two. */
enum pass { PASS_TIME, PASS_INSTRUCTIONS, PASS_PROBE, PASS_COUNT };
extern const char *const pass_names[PASS_COUNT + 1]; /* up to NULL */

/* The baseline's program, run a second time under this name. It is never probed. */
#define CONTROL "control"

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

/* ---- project.c: a workload that its own command builds, and that knows nothing of rootbench ----
 */

/* A project's program, linked as its build links it; and the same of its other build. The second is
   the baseline if there is one. */
#define AS_BUILT "as_built"
#define AGAINST "against"

/* Whether the name is one of those or the control's, and not that of a candidate. */
bool keeps_own_roots(const char *strategy);

/* The section [program] of a workload.ini. `build`, `run` and `input` are for bash, and the last
   two may use a setting as a variable. A text that is not given is "". */
struct project {
  const char *folder; /* where it is built and run */
  const char *build, *run, *input;
  const char *check;     /* "status" if its output is not checked */
  const char *ignore;    /* a pattern for the lines of its output that are not checked */
  const char *status;    /* the exit status that it should have */
  const char *needs;     /* a group of scripts/need */
  bool copy;             /* whether it is built in a copy of the folder */
  const char *against;   /* the revision or folder of its other build */
  const char *threshold; /* the percentage by which it may be slower than that */

  /* The rest are no keys. */
  bool is_other;       /* whether it is another project's other build */
  const char *program; /* if not NULL, the file that the first word of `run` stands for */
};

/* Each dies at a fault. The second takes the options of `try`, and its operands as the program. */
struct project *project_read(const struct section *, const char *manifest_folder);
struct project *project_of_request(const struct request *, const char *command);

/* The file that --stdin names, or else the one that is our own stdin; or NULL. */
const char *project_input(const struct request *);

/* The section that project_read reads back from a file in that folder. */
char *project_text(const struct project *, const char *manifest_folder);

/* A word for bash that an INI file or a report keeps as it is: on one line, and without a no-break
   space. */
const char *bash_word(const char *word);

/* Text that bash leaves as it is between double quotes, as it reads `input`. */
const char *bash_unexpanded(const char *text);

/* A percentage such as "2.5" or "5%", as a share. NULL and "" give the usual one. */
double threshold_of(const char *text);

/* The variables of `run` and `input`. A setting gives its value to those of its name, in any case.
 */
struct list project_settings(const struct project *);

/* The first word of `run`, as a path from the root. */
const char *project_program(const struct project *);

/* The file for its stdin, and then the words of `run`, with these settings. */
struct list project_words(const struct project *, const struct pair *settings, size_t count);

/* ---- other_build.c: the same project at another git revision, or in another folder ---- */

struct other_build {
  const char *name;   /* for the reader, such as "main (1a2b3c4)" */
  const char *commit; /* NULL for a folder */
  /* What today's project has under `ours`, the other has under `theirs`. A commit has no such
     folder until it is checked out. */
  const char *ours, *theirs;
};

/* Reads the project's `against`. Dies if that names no other build, or if making it could change
   today's. */
struct other_build other_build_find(const struct project *);

/* The project to build and run. A commit is checked out under `work`, or else in a temporary folder
   that is removed at exit. */
struct project other_build_project(const struct project *today, struct other_build,
                                   const char *work);

/* Call it once both are built. Each runs in its own folder, so a file that the case's arguments
   name may be missing from a checkout, which is then given a link, or may differ, which gets a
   warning. */
void other_build_share_inputs(const struct project *today, const struct project *other,
                              struct other_build, const struct run_case *);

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
  const struct project *project;       /* NULL unless it has a build of its own */
  struct other_build other;            /* if that has an `against`; see workload_identify */
};

/* What a run keeps of a project: its "run", "stdin" and "threshold", and under AS_BUILT and AGAINST
   which revision each build was. "" if it is not known. */
const char *workload_fact(const struct workload *, const char *key);

/* Finds those facts out, if it is a project. Dies if it names another build that is not there. */
void workload_identify(struct workload *);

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

#define PROFILES "smoke", "default", "full", "paper", "large"

struct experiment {
  const char *path;
  const char *name; /* the file's, without folder or extension */
  const char *title;
  const char *profile; /* "" if it takes no cases from the workloads' own files */
  struct plan plan;    /* what the experiment decides of it: all but compilers and cases */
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
};

/* Where a group of the experiment has a folder as its workload, this puts the name instead. */
struct scope scope_make(const struct request *, struct experiment *, struct catalogue);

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

/* ---- planner.c: from the sections of an experiment, and of its profile, to the cases ---- */

enum { MAX_CASES = 10000, MAX_SAMPLES = 1000000 };

struct groups {
  struct group *items;
  size_t count;
};

/* The profile's groups and then the file's own, narrowed by --workload and changed by --set. */
struct groups groups_read(const struct experiment *, const struct request *, const struct scope *);

/* Dies at a plan past the limits. */
struct plan groups_plan(struct groups, const struct experiment *, const struct scope *,
                        struct toolchain *, size_t toolchain_count);

/* Leaves the plan with the cases of one job, counted from 0. */
void plan_keep_job(struct plan *, size_t job);

#endif
