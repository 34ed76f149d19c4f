/* Writes and reads a run's folder. */
#ifndef DRIVER_STORE_STORE_H
#define DRIVER_STORE_STORE_H

#include "driver/build/build.h"
#include "histogram/histogram.h"

/* ---- meta.c ----
   meta.json: what a run is, where and how it was made, and its plan. */

/* The version of meta.json and samples.jsonl that this release writes. It reads all up to it. */
enum { RESULTS_FORMAT = 1 };

struct host {
  const char *name, *cpu, *kernel, *governor, *clocksource, *ocamlrunparam;
  long long cores;
  double load;
};

/* How an outside strategy did in one scenario of the conformance suite. */
struct scenario {
  const char *ocaml, *strategy, *scenario, *group, *status, *detail;
};

/* Whether it failed since a rooted value was not kept. */
bool scenario_lost_a_root(const struct scenario *);

struct meta {
  long long format, seed, jobs;
  const char *name, *title, *created, *command, *preset, *commit;
  struct host *hosts;
  struct build *builds;
  struct scenario *conformance;
  size_t host_count, build_count, conformance_count;
  /* For resuming: the options that began the run, and a digest of each program. */
  struct pair *request, *executables;
  size_t request_count, executable_count;
};

/* Dies, naming the file and the member, if it is malformed or of a newer format. */
void meta_read(const char *directory, struct meta *, struct plan *);
void meta_write(const char *directory, const struct meta *, const struct plan *);

/* Adds the hosts, builds and conformance verdicts of another run that it lacks. */
void meta_merge(struct meta *, const struct meta *other);

/* Each names the first thing that is measured in another way, or gives NULL. */
const char *case_difference(const struct run_case *, const struct run_case *);
const char *plan_difference(const struct plan *, const struct plan *);

/* ---- samples.c ----
   samples.jsonl: one line for each process that was run. This is its one reader. */

/* In a cell, a later one overrides an earlier one. */
enum status { STATUS_NOT_RUN, STATUS_OK, STATUS_SKIPPED, STATUS_TIMEOUT, STATUS_FAILED };
extern const char *const status_names[STATUS_FAILED + 1];

/* Which of hyperfine's figures a sample's `time` is. */
enum clock { NO_CLOCK, WALL_CLOCK, CPU_CLOCK };

struct sample {
  struct run_case *of;
  size_t strategy; /* index into the case's strategies */
  enum pass pass;
  int round;
  enum status status;
  const char *host, *cause, *checksum;

  enum method method; /* that it got: sequential or interleaved */
  enum clock clock;
  int layout;
  double time;           /* 0 if it has none */
  const char *why_alone; /* why its case does not take turns, though the plan would; or "" */
  /* The seconds after which the program was stopped for being past its case's bound, or 0. Its
     status is then STATUS_TIMEOUT, but it takes part in the next round. */
  double more_than;
  json_t *json; /* the whole line, for the program's own figures */
};

/* A new reference to its line. Of its `json`, that takes the program's own figures and `time`. */
json_t *sample_to_json(const struct sample *);

/* Fills in a sample, which points into the JSON. Returns NULL, or what is wrong. */
const char *sample_parse(const struct plan *, json_t *, struct sample *);

/* Returns NULL, or a message that ends the program. The sample lasts for the visit alone. */
typedef const char *sample_visitor(void *context, const struct sample *);

/* Visits every complete line, and dies with the number of a malformed one. A missing file has no
   lines. */
void samples_each(const char *directory, const struct plan *, sample_visitor *, void *context);

/* Whether the run's folder has samples.jsonl.gz instead, which is read alike. */
bool samples_are_compressed(const char *directory);

/* ---- store.c ----
   The folder of one run, held for writing. Samples are only appended, a whole line at a time;
   meta.json is only replaced whole; and a lock keeps other drivers out until this one is gone. */

struct store {
  const char *name, *results, *directory, *plots;
  const char *advice; /* how to complete the run */
  const char *stem;   /* of a name that we made up; NULL if the user chose it */
  struct meta meta;
  struct plan plan;
  int samples; /* open on samples.jsonl, and locked */
};

/* Where the request's run lives. Without a name, it is called `stem` with the date and time. Dies
   if the name is unfit or, unless resuming, taken. Writes nothing. */
struct store store_locate(const struct request *, const char *stem);

/* The command that resumes the run of that name, in the request's folders. */
const char *resume_advice(const struct request *, const char *name);

/* Each takes the lock. The first saves the store's meta and plan; the second reads them, and drops
   a torn last line of samples. */
void store_create(struct store *, const struct request *);
void store_reopen(struct store *);

void store_save_meta(const struct store *);
void store_append(const struct store *, const json_t *sample);

/* ---- distribution.c ----
   A histogram at rest, round by round. It keeps only the buckets in use, since a run may hold many
   thousands. */

struct distribution {
  const char *name;
  uint64_t count, sum, min, max; /* of all rounds */
  struct packed {
    uint32_t round, host;
    uint64_t count, max;
    unsigned char *buckets; /* for each in use: its distance from the last, and its count */
    size_t size;
  } * rounds;
  size_t round_count;
};

/* The histogram is not empty. Returns false, changing nothing, if a total would overflow. */
bool distribution_add(struct distribution *, const struct histogram *, uint32_t round,
                      uint32_t host);

/* All rounds as one histogram. */
void distribution_total(const struct distribution *, struct histogram *);

/* As histogram_percentile would give it. */
uint64_t packed_percentile(const struct packed *, double percent);

/* A percentile below the maximum is quoted only with this many samples beyond it, in all rounds. */
enum { SAMPLES_BEYOND_PERCENTILE = 10 };
bool is_quotable(const struct distribution *, double percent);

/* ---- run.c, cells.c ----
   A stored run in memory: meta.json, and what samples.jsonl says of each strategy in each case.
   Nothing changes once it is read. */

struct metric {
  const char *name, *unit;
  const char *histogram; /* from which it is derived, or NULL */
};

/* One number of one sample. Small, since a large run holds millions. */
struct observation {
  double value;
  uint32_t round;
  uint16_t metric; /* index into the run's metrics */
  unsigned host : 14, pass : 2;
};
enum { MAX_METRICS = UINT16_MAX, MAX_HOSTS = (1 << 14) - 1 };

struct series {
  const char *name, *x, *x_unit, *unit;
  size_t count;
  struct series_point {
    float x, y;
  } * points;
};

/* One strategy in one case. It holds nothing of a pass that did not succeed in every round, and
 * nothing at all if any sample failed. */
struct cell {
  const struct run *run;
  const struct run_case *of;
  const char *strategy;
  enum status status[PASS_COUNT];
  const char *cause; /* of the worst status */
  /* Whether it was stopped past its case's bound in some round. Its timed pass then has
   * STATUS_TIMEOUT and one metric, time_more_than, with a value for every round. */
  bool stopped;
  const char *major_scan, *pauses_invalid; /* notes of the probe, or NULL */
  const char *no_breakdown;                /* why that pass gave nothing, or NULL */
  const char *stacks;    /* of its breakdown, as lines of "outer;inner samples"; or NULL */
  const char *why_alone; /* as in struct sample, or NULL */

  struct observation *observations; /* by metric, then round */
  struct distribution *distributions;
  struct series *series; /* of the first round that has each */
  size_t observation_count, distribution_count, series_count;
};

struct run {
  struct meta meta;
  struct plan plan;
  struct metric *metrics;
  size_t metric_count, sample_count;
  struct list compilers, strategies, hosts; /* each in order of appearance */
  struct map metric_index;                  /* a name -> its place in `metrics`, as a size_t */
};

/* Reads a run's folder. Dies, naming the file and the line, if it is malformed or of a newer
 * format. */
struct run *run_read(const char *directory);

/* Its two steps, after meta.json: each sample, as a sample_visitor, and then the end. That drops
 * what must not be reported, derives the histograms' figures and sorts the observations. */
const char *run_add_sample(void *run, const struct sample *);
void run_finish(struct run *);

/* The folder that a user means by a path or by a name under results/. */
const char *run_directory(const char *path_or_name);

/* Of a name that the run does not have, each gives a blank description. */
const struct strategy *run_strategy(const struct run *, const char *name);
const struct workload *run_workload(const struct run *, const char *name);

/* Each returns NULL if there is none, also when given no case or no cell. */
struct cell *case_cell(const struct run_case *, const char *strategy);
struct distribution *cell_distribution(const struct cell *, const char *name);
struct series *cell_series(const struct cell *, const char *name);
const struct metric *run_metric(const struct run *, const char *name);

/* Why it was timed sequentially, though the plan would have interleaved it; or NULL. */
const char *case_why_alone(const struct run_case *);

enum status cell_worst_status(const struct cell *);
bool cell_is_control(const struct cell *);

#endif
