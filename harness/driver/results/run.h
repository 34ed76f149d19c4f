/* A stored run in memory: meta.json, and what samples.jsonl says of each strategy in each case.
 * Everything here belongs to the run, and nothing changes once it is read. */
#ifndef DRIVER_RESULTS_RUN_H
#define DRIVER_RESULTS_RUN_H

#include "driver/base/json.h"
#include "driver/base/list.h"
#include "driver/results/distribution.h"

#include <jansson.h>
#include <stdint.h>

enum pass { PASS_TIME, PASS_INSTRUCTIONS, PASS_PROBE, PASS_COUNT };
extern const char *const pass_names[PASS_COUNT];

/* A later one overrides an earlier one. */
enum status { STATUS_NOT_RUN, STATUS_OK, STATUS_SKIPPED, STATUS_TIMEOUT, STATUS_FAILED };
extern const char *const status_names[STATUS_FAILED + 1];

struct metric {
  char *name, *unit;
  bool merged; /* a figure of the histogram of all rounds, not one of each round */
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
  char *name;
  size_t count;
  struct series_point {
    float x, y;
  } * points;
};

/* One strategy in one case. It holds nothing of a pass that did not succeed in every round, and
 * nothing at all if any sample failed. */
struct cell {
  const struct run *run;
  const char *strategy;
  enum status status[PASS_COUNT];
  char *cause; /* of the worst status */
  size_t probe_rounds;
  char *major_scan, *pauses_invalid; /* notes of the probe, or NULL */

  struct observation *observations; /* by metric, then round */
  struct distribution *distributions;
  struct series *series; /* of the first round that has each */
  size_t observation_count, distribution_count, series_count;
};

struct run_case {
  const char *ocaml, *workload, *label, *group, *title, *baseline;
  json_t *settings, *swept, *tags, *passes;
  struct cell *cells;
  size_t cell_count;
  int host; /* index into the run's hosts; -1 without samples */
};

struct run {
  json_t *meta;
  const char *name;
  const char *metric; /* what the rounds measured: "time" or "instructions" */
  struct run_case *cases;
  struct metric *metrics;
  size_t case_count, metric_count, sample_count;
  struct list compilers, strategies, hosts; /* each in order of appearance */
  json_t *case_index, *metric_index;
};

/* Reads a run's folder. Dies, naming the file and the line, if it is malformed or of a newer
 * format. With a workload, the samples of others may be left out. */
struct run *run_read(const char *directory, const char *workload);
void run_free(struct run *);
void series_free(struct series *);

/* Loads a meta.json alone, with the same refusals. Returns a new reference. */
json_t *meta_load(const char *path);

/* The folder that a user means by a path or by a name under results/. The caller frees it. */
char *run_directory(const char *path_or_name);

/* Each returns NULL if there is none, also when given no case or no cell. */
struct run_case *run_find_case(const struct run *, const char *ocaml, const char *workload,
                               const char *label);
struct cell *case_cell(const struct run_case *, const char *strategy);
struct distribution *cell_distribution(const struct cell *, const char *name);
struct series *cell_series(const struct cell *, const char *name);
const struct metric *run_metric(const struct run *, const char *name);

enum status cell_worst_status(const struct cell *);
bool case_plans(const struct run *, const struct run_case *, enum pass);
bool cell_is_planned(const struct run_case *, const struct cell *, enum pass);

/* The control is the baseline run again. It tells about noise, and is not probed. */
bool cell_is_control(const struct cell *);

bool array_has(const json_t *strings, const char *text);

#endif
