/* A stored run in memory: meta.json, and what samples.jsonl says of each strategy in each case.
 * Nothing changes once it is read. */
#ifndef DRIVER_STORE_RUN_H
#define DRIVER_STORE_RUN_H

#include "driver/store/distribution.h"
#include "driver/store/meta.h"
#include "driver/store/samples.h"

#include <stdint.h>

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
  const char *why_alone;                   /* as in struct sample, or NULL */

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
