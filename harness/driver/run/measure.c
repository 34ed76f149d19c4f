#include "driver/run/measure.h"

#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"
#include "driver/plan/group.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIGNAL_BASE = 128, LARGEST_TOOL_REPORT = 1 << 28, PERF_CHECK_TIMEOUT = 30 };

static const struct {
  const char *event, *metric;
} hardware_events[] = {{"cycles", "perf_cycles"},
                       {"instructions", "perf_instructions"},
                       {"branch-misses", "perf_branch_misses"},
                       {"cache-misses", "perf_cache_misses"}};

struct invocation invocation_of(const char *program, const json_t *a_case, const json_t *plan) {
  struct invocation invocation = {.argv = LIST(program, "--json", "--seed"),
                                  .timeout = number_at(plan, "timeout_ms") / 1000};
  list_add_format(&invocation.argv, "%.0f", number_at(plan, "seed"));
  /* Of two values for one letter, the runtime takes the later. */
  struct list runtime = list_split(text_at(plan, "ocamlrunparam"), ",");
  const char *key;
  json_t *value;
  json_object_foreach (json_object_get(a_case, "settings"), key, value) {
    if (gc_letter(key)) {
      list_add_format(&runtime, "%s=%s", gc_letter(key), json_string_value(value));
    } else if (is_workload_option(key)) {
      list_add_format(&invocation.argv, "--%s", key);
      list_add(&invocation.argv, json_string_value(value));
    }
  }
  char *parameters = list_join(&runtime, ",");
  list_add_format(&invocation.environment, "OCAMLRUNPARAM=%s", parameters);
  free(parameters);
  list_free(&runtime);
  return invocation;
}

void invocation_free(struct invocation *invocation) {
  list_free(&invocation->argv);
  list_free(&invocation->environment);
}

/* Runs `tool`, followed by the program's command line as words or as one word. */
static struct outcome run_under(struct list tool, const struct invocation *invocation,
                                bool as_one_word) {
  struct process process = {.argv = tool, .timeout = invocation->timeout};
  char *line = shell_line(&invocation->argv);
  if (as_one_word)
    list_add(&process.argv, line);
  else
    list_extend(&process.argv, &invocation->argv);
  free(line);
  list_extend(&process.environment, &invocation->environment);
  return process_run(process);
}

/* A file in memory that a tool inherits and writes its findings to, apart from the program's. */
static const char *fresh_tool_report(void) {
  static int file;
  static char *path;
  if (!path) {
    file = memfd_create("tool report", 0);
    path = format("/proc/self/fd/%d", file);
  }
  if (ftruncate(file, 0) != 0)
    die_errno("cannot make a file in memory");
  return path;
}

static void add_metric(json_t *metrics, const char *name, const char *unit, double value) {
  json_t *number = same(unit, "count") ? json_integer((json_int_t)value) : json_real(value);
  json_object_set_new(metrics, name, json_pack("{ss so}", "unit", unit, "value", number));
}

/* Makes hyperfine's outcome that of the program it ran. */
static void see_through_hyperfine(struct outcome *outcome, int exit_code) {
  bool signalled = exit_code > SIGNAL_BASE && exit_code < SIGNAL_BASE + NSIG;
  outcome->end = signalled ? PROCESS_SIGNALLED : PROCESS_EXITED;
  outcome->code = signalled ? exit_code - SIGNAL_BASE : exit_code;
  char *own_words = strstr(outcome->errors, " \n  Warning: Ignoring non-zero exit code");
  if (own_words)
    *own_words = '\0';
}

/* -N keeps a shell's time out, and -i has hyperfine report a failure instead of stopping at it. */
static struct outcome run_timed(const struct invocation *invocation, json_t *metrics) {
  const char *path = fresh_tool_report();
  struct outcome outcome = run_under(LIST("hyperfine", "-N", "-i", "--runs", "1", "--style", "none",
                                          "--output", "inherit", "--export-json", path),
                                     invocation, true);
  if (outcome.end != PROCESS_EXITED)
    return outcome;
  json_t *export = json_load_file(path, 0, NULL);
  double wall, user, system;
  int exit_code;
  if (!outcome_ok(&outcome) ||
      json_unpack(export, "{s[{s[F] sF sF s[i]}]}", "results", "times", &wall, "user", &user,
                  "system", &system, "exit_codes", &exit_code) != 0)
    die("hyperfine could not time %s: %s", invocation->argv.items[0], outcome_text(&outcome));
  json_decref(export);
  add_metric(metrics, "time", "s", wall);
  add_metric(metrics, "cpu_time", "s", user + system);
  see_through_hyperfine(&outcome, exit_code);
  return outcome;
}

/* Without fair scheduling, a domain that spins can keep valgrind's one lock for ever. */
static struct outcome run_counted(const struct invocation *invocation, json_t *metrics) {
  const char *path = fresh_tool_report();
  struct list tool = LIST("valgrind", "-q", "--tool=cachegrind", "--cache-sim=no",
                          "--fair-sched=yes", "--vgdb=no");
  list_add_format(&tool, "--cachegrind-out-file=%s", path);
  struct outcome outcome = run_under(tool, invocation, false);
  if (!outcome_ok(&outcome))
    return outcome;
  char *profile = read_file(path, LARGEST_TOOL_REPORT, NULL);
  const char *summary = strstr(profile, "\nsummary:");
  double count = summary ? strtod(after(summary, "\nsummary:"), NULL) : 0;
  if (count <= 0)
    die("cachegrind gave no count for %s: %s", invocation->argv.items[0], outcome_text(&outcome));
  add_metric(metrics, "instructions", "count", count);
  free(profile);
  return outcome;
}

json_t *unmeasured(const char *status, char *cause) {
  json_t *result = json_pack("{ss ss}", "status", status, "cause", cause);
  free(cause);
  return result;
}

/* The program's record is its last line: a strategy may have printed others. */
static json_t *record_of(const struct outcome *outcome) {
  const char *output = trim(outcome->output), *newline = strrchr(output, '\n');
  return json_loads(newline ? newline : output, 0, NULL);
}

/* NULL if the program did its work. */
static json_t *failure_of(const struct outcome *outcome, const json_t *record, double timeout) {
  const char *status = text_at(record, "status"), *cause = text_at(record, "cause");
  if (outcome->end == PROCESS_TIMED_OUT)
    return unmeasured("timeout", format("still running after %g s", timeout));
  if (outcome->end == PROCESS_EXITED && outcome->code == 77)
    return unmeasured("skipped", *cause ? xstrdup(cause) : outcome_text(outcome));
  if (outcome_ok(outcome) && same(status, "ok") && *text_at(record, "checksum"))
    return NULL;
  if (outcome_ok(outcome) && !*cause)
    cause = "it printed no checksum";
  char *end = outcome_text(outcome);
  json_t *failure = unmeasured("failed", format("%s%s%s", cause, *cause ? "; " : "", end));
  free(end);
  return failure;
}

json_t *measure(const struct invocation *invocation, const char *pass) {
  json_t *metrics = json_object();
  struct outcome outcome = same(pass, "time")           ? run_timed(invocation, metrics)
                           : same(pass, "instructions") ? run_counted(invocation, metrics)
                                                        : run_under(LIST(NULL), invocation, false);
  json_t *record = record_of(&outcome), *result = failure_of(&outcome, record, invocation->timeout);
  if (!result) {
    json_object_update_missing(metrics, json_object_get(record, "metrics"));
    json_object_set(record, "metrics", metrics);
    result = json_incref(record);
  }
  json_decref(record);
  json_decref(metrics);
  outcome_free(&outcome);
  return result;
}

/* perf prints "count,unit,event,...", with words for a count that it lacks, and on a CPU with two
   kinds of core a line for each. */
static json_t *hardware_counts(const struct invocation *invocation) {
  struct list tool = LIST("perf", "stat", "-x", ",");
  for (size_t i = 0; i < COUNT_OF(hardware_events); i++)
    list_add_format(&tool, "--event=%s:u", hardware_events[i].event);
  list_add(&tool, "--");
  struct outcome outcome = run_under(tool, invocation, false);
  struct list lines = list_split(outcome_ok(&outcome) ? outcome.errors : "", "\n");
  json_t *metrics = json_object();
  for (size_t i = 0; i < COUNT_OF(hardware_events); i++)
    for (size_t j = 0; j < lines.count; j++) {
      const char *metric = hardware_events[i].metric;
      char *rest;
      double count = (double)strtoull(lines.items[j], &rest, 10);
      if (rest > lines.items[j] && *rest == ',' && strstr(rest, hardware_events[i].event))
        add_metric(metrics, metric, "count",
                   count + number_at(json_object_get(metrics, metric), "value"));
    }
  list_free(&lines);
  outcome_free(&outcome);
  return metrics;
}

void add_hardware_counts(json_t *result, const struct invocation *invocation) {
  static json_t *available;
  if (!available) {
    struct invocation trial = {.argv = LIST("true"), .timeout = PERF_CHECK_TIMEOUT};
    available = hardware_counts(&trial);
    invocation_free(&trial);
  }
  if (json_object_size(available) > 0 && same(text_at(result, "status"), "ok"))
    json_object_update_new(json_object_get(result, "metrics"), hardware_counts(invocation));
}
