/* The probe of the instrumented variants: starts the recording, and gathers the figures. */
#include "probe/probe.h"

#include <stdlib.h>
#include <string.h>

#include "absences.h"
#include "census.h"
#include "counters.h"
#include "measurements.h"
#include "probe/checked.h"
#include "probe/clock.h"
#include "runtime.h"
#include "timeline.h"

const bool probe_is_instrumented = true;

static struct interval measured;
static struct runtime_figures before;
static uint64_t absent_before;
static bool takes_censuses;

/* An alarm can run within an explicit collection. Its census then waits for the pause to end. */
static _Thread_local bool collecting, census_is_due;

static const char *major_scan(void) {
  const char *scan = boxroot_describe()->major_scan;
  return scan ? scan : "unknown";
}

/* An outside strategy may install its hook only at the first create. */
static void install_scan_hook(void) {
  set_up_strategy();
  if (!runtime_has_scan_hook())
    boxroot_delete(checked_create(Val_unit));
}

void probe_start(const char *trace_path, bool census_each_cycle) {
  listener_attach(&basic_statistics);
  listener_attach(&pause_histograms);
  listener_attach(&mutator_utilisation);
  if (trace_path)
    listener_attach(chrome_trace(trace_path));
  takes_censuses = census_each_cycle;

  /* Where the runtime scans the roots, a hook of the strategy's does not show what that costs. */
  if (strcmp(major_scan(), "runtime") == 0)
    set_up_strategy();
  else
    runtime_time_scan_hook(install_scan_hook);
  timeline_open();
  runtime_watch();
  probe_restart();
}

static void record_heap_size(uint64_t time, struct runtime_figures figures) {
  timeline_record(
      (struct event){.time = time, .type = HEAP_RESIZED, .amount = (uint64_t)figures.heap_words});
}

uint64_t probe_now(void) { return present_now(); }

void probe_restart(void) {
  counters_restart();
  before = runtime_figures();
  absent_before = absences_total();
  measured.begin = clock_now();
  census_restart(measured.begin);
  record_heap_size(measured.begin, before);
}

static void record_explicit(enum event_type type, enum collection kind) {
  timeline_record((struct event){.time = clock_now(),
                                 .domain = runtime_domain(),
                                 .type = type,
                                 .kind = kind,
                                 .is_explicit = true});
}

static void take_census_if_due(void) {
  if (census_is_due && !collecting) {
    census_is_due = false;
    census_take(BOXROOT_CENSUS_APPROXIMATE);
  }
}

void probe_explicit_collection_begins(bool major) {
  collecting = true;
  record_explicit(PHASE_BEGINS, major ? COLLECTION_MAJOR_WORK : COLLECTION_NONE);
  gc_work_begins(runtime_domain());
}

void probe_explicit_collection_ends(void) {
  gc_work_ends(runtime_domain());
  runtime_explicit_collection_ends();
  record_explicit(PHASE_ENDS, COLLECTION_NONE);
  collecting = false;
  timeline_make_room();
  take_census_if_due();
}

void probe_alarm_rings(void) {
  if (runtime_alarm_rings())
    census_is_due = takes_censuses;
  take_census_if_due();
}

void probe_census(void) { census_take(BOXROOT_CENSUS_WITH_WORDS); }

static void report_runtime(struct runtime_figures after) {
#define REPORT(figure, unit) probe_metric(#figure, unit, after.figure - before.figure)
  REPORT(minor_collections, "count");
  REPORT(major_collections, "count");
  REPORT(forced_major_collections, "count");
  REPORT(compactions, "count");
  REPORT(minor_words, "words");
  REPORT(promoted_words, "words");
  REPORT(major_words, "words");
#undef REPORT
  probe_metric("top_heap_words", "words", after.top_heap_words);
}

void probe_finish(json_t *result) {
  struct runtime_figures after = runtime_figures();
  uint64_t absent = absences_total() - absent_before;
  measured.end = clock_now();
  record_heap_size(measured.end, after);
  const char *incomplete = runtime_drain();

  report_note("major_scan", major_scan());
  report_peak_memory();
  probe_metric("elapsed", "ns", (double)(measured.end - measured.begin));
  report_quotient("absent_share", "ratio", absent, measured.end - measured.begin);
  size_t count;
  struct event *events = timeline_close(&count);
  if (incomplete)
    report_note("pauses_invalid", incomplete);
  else
    timeline_replay(events, count, measured);
  free(events);
  report_runtime(after);
  counters_report();
  census_report();
  probe_metric("fragment_words", "words", runtime_fragment_words());
  measurements_collect(result);
}
