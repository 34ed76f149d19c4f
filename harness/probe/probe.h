/* What a workload asks of the instrumentation; ocaml/probe.mli describes each call. The link
 * decides who answers: instrument/ in the instrumented variants, or timed.c, which does nothing. */
#ifndef PROBE_H
#define PROBE_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern const bool probe_is_instrumented;

/* Sets the strategy up and begins to measure. `trace_path` may be NULL. */
void probe_start(const char *trace_path, bool census_each_cycle);
void probe_restart(void);
uint64_t probe_now(void);

/* Stops measuring, and adds metrics, histograms, series and notes to `result`. */
void probe_finish(json_t *result);
void probe_print_text(const json_t *result);

void probe_explicit_collection_begins(bool major);
void probe_explicit_collection_ends(void);
void probe_alarm_rings(void);
void probe_domain_ends(void);
void probe_census(void);

/* The rest is for the main domain. Names are copied. */
void probe_metric(const char *name, const char *unit, double amount);

struct histogram;
struct histogram *probe_histogram(const char *name);
void probe_record(struct histogram *histogram, uint64_t nanoseconds);

/* OCaml holds a histogram with the low bit set, as it does a root. */
static inline intptr_t value_of_histogram(struct histogram *histogram) {
  return (intptr_t)histogram + 1;
}
static inline struct histogram *histogram_of_value(intptr_t v) {
  return (struct histogram *)(v - 1);
}

struct point {
  double x, y;
};
struct series {
  const char *name, *x, *x_unit, *unit;
};
void probe_series(struct series series, const struct point *points, size_t count);

#endif
