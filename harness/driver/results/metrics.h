/* The metrics that figures and tables show by name. summary.csv has all the others too. */
#ifndef DRIVER_RESULTS_METRICS_H
#define DRIVER_RESULTS_METRICS_H

#include "driver/store/run.h"

/* Metrics that explain one thing together: a table in the report, and a figure. */
struct metric_set {
  const char *name, *title;
  const char *metrics[16]; /* up to NULL */
};

enum { SET_GC, SET_HEAP, SET_SCANS, SET_COUNTERS, SET_STORE, SET_OVERHEAD, SET_MICRO, SET_COUNT };
extern const struct metric_set metric_sets[SET_COUNT];

/* Words for a metric; its name if there are none. */
const char *metric_title(const char *metric);

/* The unit to show it in, for quantity(). */
const char *metric_unit(const struct run *, const char *metric);

#endif
