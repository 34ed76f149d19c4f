#include "outcome.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "checked.h"
#include "probe.h"

enum { EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

static bool as_json;
static json_t *facts;

void outcome_use_json(void) { as_json = true; }

static void print_json(const json_t *result) {
  json_dumpf(result, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
  putchar('\n');
}

void outcome_add_fact(const char *name, const char *unit, double amount) {
  if (facts == NULL)
    facts = json_object();
  json_object_set_new(facts, name, json_pack("{ss sf}", "unit", unit, "value", amount));
}

void outcome_succeed(uint64_t checksum, int64_t operations) {
  char hex[17];
  snprintf(hex, sizeof hex, "%016" PRIx64, checksum);
  json_t *result = json_pack("{ss ss sI}", "status", "ok", "checksum", hex, "operations",
                             (json_int_t)operations);
  probe_finish(result);
  if (facts != NULL) {
    json_object_update(facts, json_object_get(result, "metrics"));
    json_object_set(result, "metrics", facts);
  }
  if (as_json) {
    print_json(result);
  } else {
    printf("checksum    %s\noperations  %" PRId64 "\n", hex, operations);
    probe_print_text(result);
  }
  json_decref(result);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    perror("cannot write the result");
    _exit(EXIT_FAILED);
  }
}

static _Noreturn void end(const char *status, const char *cause, int exit_status) {
  flockfile(stdout); /* for good: of two threads that fail, one reports */
  if (as_json)
    print_json(json_pack("{ss ss?}", "status", status, "cause", cause));
  else
    fprintf(stderr, "%s: %s\n", status, cause);
  fflush(stdout);
  _exit(exit_status);
}

void outcome_skip(const char *reason) { end("skipped", reason, EXIT_SKIPPED); }

void outcome_fail(const char *format, ...) {
  char cause[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  end("failed", cause, EXIT_FAILED);
}

void outcome_refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  _exit(EXIT_USAGE);
}

void strategy_failed(void) { outcome_fail("the strategy refused a call: %s", strerror(errno)); }
