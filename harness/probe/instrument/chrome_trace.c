/* The listener that writes the Trace Event Format, which Perfetto opens: a track for each domain
 * and counters for the heap. */
#include <errno.h>
#include <string.h>

#include "listener.h"
#include "measurements.h"
#include "probe/outcome.h"

static FILE *file;
static uint64_t origin;
static const char *separator = "";

static double microseconds(uint64_t nanoseconds) { return (double)nanoseconds / 1000; }

/* `details` holds the members that this type of event adds, and is used up. */
static void emit(const char *type, const char *name, int domain, uint64_t time, json_t *details) {
  json_t *event = json_pack("{ss ss si si sf}", "ph", type, "name", name, "pid", 1, "tid",
                            domain + 1, "ts", microseconds(time - origin));
  json_object_update_new(event, details);
  fputs(separator, file);
  json_dumpf(event, file, JSON_COMPACT | JSON_REAL_PRECISION(14));
  json_decref(event);
  separator = ",\n";
}

static void emit_span(const char *name, int domain, struct interval span) {
  emit("X", name, domain, span.begin,
       json_pack("{sf}", "dur", microseconds(span.end - span.begin)));
}

static void emit_instant(const char *name, int domain, uint64_t time) {
  emit("i", name, domain, time, json_pack("{ss}", "s", "t"));
}

static void emit_counter(const char *name, uint64_t time, uint64_t words) {
  emit("C", name, 0, time, json_pack("{s{sI}}", "args", "words", (json_int_t)words));
}

static void start_up(uint64_t time) {
  origin = time;
  fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", file);
}

static void collection_begins(int domain, uint64_t time, enum collection kind) {
  static const char *const names[] = {[COLLECTION_MINOR] = "minor collection",
                                      [COLLECTION_MAJOR_WORK] = "major work",
                                      [COLLECTION_MAJOR_CYCLE] = "major cycle"};
  emit_instant(names[kind], domain, time);
}

static void roots_scanned(int domain, struct interval scan, bool major) {
  emit_span(major ? "major root scan" : "minor root scan", domain, scan);
}

static void program_resumes(int domain, struct interval pause, struct work work) {
  emit_span(work.major > work.minor ? "major pause" : "minor pause", domain, pause);
}

static void domain_added(int domain, uint64_t time) {
  emit("M", "thread_name", domain, time,
       json_pack("{s{ss}}", "args", "name", NAME("domain %d", domain)));
  emit_instant("domain added", domain, time);
}

static void domain_removed(int domain, uint64_t time) {
  emit_instant("domain removed", domain, time);
}

static void heap_resized(uint64_t time, uint64_t words) { emit_counter("heap", time, words); }
static void live_data_measured(uint64_t time, uint64_t words) { emit_counter("live", time, words); }

static void shut_down(uint64_t time) {
  fputs("\n]}\n", file);
  if (ferror(file) || fclose(file) != 0)
    outcome_fail("cannot write the trace: %s", strerror(errno));
}

const struct listener *chrome_trace(const char *path) {
  static const struct listener listener = {
      .start_up = start_up,
      .collection_begins = collection_begins,
      .roots_scanned = roots_scanned,
      .program_resumes = program_resumes,
      .domain_added = domain_added,
      .domain_removed = domain_removed,
      .heap_resized = heap_resized,
      .live_data_measured = live_data_measured,
      .shut_down = shut_down,
  };
  file = fopen(path, "w");
  if (!file)
    outcome_refuse("cannot write the trace to '%s': %s", path, strerror(errno));
  return &listener;
}
