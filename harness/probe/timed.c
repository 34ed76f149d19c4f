/* The probe of the timed variants, which measures nothing. */
#include "checked.h"
#include "clock.h"
#include "outcome.h"
#include "probe.h"

const bool probe_is_instrumented = false;

void probe_start(const char *trace_path, bool census_each_cycle) {
  if (trace_path)
    outcome_refuse("--trace needs an instrumented variant, such as stats or probe");
  set_up_strategy();
}

uint64_t probe_now(void) { return clock_now(); }
void probe_restart(void) {}
void probe_finish(json_t *result) {}
void probe_print_text(const json_t *result) {}
void probe_explicit_collection_begins(bool major) {}
void probe_explicit_collection_ends(void) {}
void probe_alarm_rings(void) {}
void probe_domain_ends(void) {}
void probe_census(void) {}
void probe_metric(const char *name, const char *unit, double amount) {}
struct histogram *probe_histogram(const char *name) {
  return NULL;
}
void probe_record(struct histogram *histogram, uint64_t nanoseconds) {}
void probe_series(struct series series, const struct point *points, size_t count) {}
