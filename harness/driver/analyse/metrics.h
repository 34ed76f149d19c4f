/* What a metric is called and means, by its workload's manifest or else by the studies. */
#ifndef DRIVER_ANALYSE_METRICS_H
#define DRIVER_ANALYSE_METRICS_H

#include "driver/analyse/claims.h"

/* A run, and what is derived from it once. */
struct analysis {
  const struct run *run;
  struct study study;
  struct sweeps sweeps;
  struct judgements claims;
  struct list own_metrics; /* those that no study knows, and so are some workload's */
};

struct analysis analyse(const struct run *);

struct measure {
  const char *title, *unit;
  bool higher_is_better;
  bool has_direction; /* whether either way is known to be better */
};

struct measure measure_of(const struct analysis *, const struct run_case *, const char *metric);

/* The metric by which the case is judged first; NULL if nothing was measured. */
const char *headline_metric(const struct analysis *, const struct run_case *);

/* Of these names, some of which may be shell patterns, the metrics that the case has. */
struct list metrics_in(const struct analysis *, const struct run_case *, const struct list *names);

/* The names of the histograms, or of the series, that any strategy of the case has. */
struct list histograms_in(const struct run_case *);
struct list series_in(const struct run_case *);

/* Like cell_absence, but it tells an event that never happened from one that was not measured.
 * `name` is a metric or a histogram. */
const char *absence_of(const struct analysis *, const struct cell *, const char *name);

/* The first caution that applies to the cell, or NULL. */
const struct caution *caution_on(const struct analysis *, const struct cell *);

/* Whether the strategy registers roots, unlike a baseline or the control. */
bool is_contender(const struct cell *);

#endif
