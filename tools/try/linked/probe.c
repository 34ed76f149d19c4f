/* The probe of a user's program. It starts once the runtime is up, and at exit writes its
 * figures to its report. By then the runtime may be gone, so it asks it nothing. */
#include <caml/mlvalues.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/instrument/measurements.h"
#include "probe/instrument/runtime.h"
#include "probe/instrument/timeline.h"
#include "probe/outcome.h"
#include "try/linked/report.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

static bool started, measuring;
static struct interval measured;

void outcome_fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("rootbench's probe: ", stderr);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  _exit(EXIT_FAILURE);
}

static void finish(void) {
  if (!measuring)
    return;
  measured.end = clock_now();
  const char *incomplete = runtime_drain();
  report_peak_memory();
  probe_metric("elapsed", "ns", (double)(measured.end - measured.begin));
  size_t count;
  struct event *events = timeline_close(&count);
  if (incomplete)
    report_note("pauses_invalid", incomplete);
  else
    timeline_replay(events, count, measured);
  free(events);
  json_t *result = json_object();
  measurements_collect(result);
  if (json_dump_file(result, rootbench_report, JSON_COMPACT | JSON_REAL_PRECISION(12)) != 0)
    outcome_fail("cannot write %s", rootbench_report);
}

static void in_forked_child(void) {
  if (!measuring) /* a child's child */
    return;
  measuring = false;
  timeline_abandon();
  runtime_abandon();
}

/* Making the report claims it. A second program leaves a mark beside it. */
static void start(void) {
  if (started)
    return;
  started = true;
  if (mknod(rootbench_report, S_IFREG | 0666, 0) != 0) {
    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s.others", rootbench_report);
    mknod(mark, S_IFREG | 0666, 0);
    return;
  }
  measuring = true;
  listener_attach(&basic_statistics);
  listener_attach(&pause_histograms);
  listener_attach(&mutator_utilisation);
  timeline_open();
  runtime_watch();
  pthread_atfork(NULL, NULL, in_forked_child);
  atexit(finish);
  measured.begin = clock_now();
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names. */

/* The runtime calls this to run the program's modules. */
value __real_caml_start_program(void *state);
value __wrap_caml_start_program(void *state) {
  start();
  return __real_caml_start_program(state);
}

/* In an object made by -output-complete-obj, --wrap misses that call. The probe then starts when
 * the modules have been initialised. */
#define START_AFTER(function)                                                                      \
  value __real_##function(char **argv);                                                            \
  value __wrap_##function(char **argv) {                                                           \
    value result = __real_##function(argv);                                                        \
    start();                                                                                       \
    return result;                                                                                 \
  }
START_AFTER(caml_main)
START_AFTER(caml_startup)
START_AFTER(caml_startup_exn)
START_AFTER(caml_startup_pooled)
START_AFTER(caml_startup_pooled_exn)

/* NOLINTEND(bugprone-reserved-identifier) */
