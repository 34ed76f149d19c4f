#include "driver/measure/measure.h"

#include "driver/base/files.h"
#include "driver/base/text.h"
#include "driver/measure/projects.h"
#include "driver/measure/turns.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIGNAL_BASE = 128, SKIPPED = 77, LARGEST_TOOL_REPORT = 1 << 28, PERF_CHECK_TIMEOUT = 30 };

static const struct pair hardware_events[] = {{"cycles", "perf_cycles"},
                                              {"instructions", "perf_instructions"},
                                              {"branch-misses", "perf_branch_misses"},
                                              {"cache-misses", "perf_cache_misses"}};

struct process invocation_of(const char *program, const struct run_case *c,
                             const struct plan *plan) {
  struct process process = {.argv = LIST(program, "--json", "--seed", format("%lld", plan->seed)),
                            .timeout = (double)plan->timeout_ms / 1000};
  /* Of two values for one letter, the runtime takes the later. */
  struct list runtime = list_split(plan->ocamlrunparam, ",");
  for (const struct pair *s = c->settings; s < c->settings + c->setting_count; s++)
    if (gc_letter(s->key)) {
      list_add_format(&runtime, "%s=%s", gc_letter(s->key), s->value);
    } else if (is_workload_option(s->key)) {
      list_add_format(&process.argv, "--%s", s->key);
      list_add(&process.argv, s->value);
    }
  process.environment = LIST(format("OCAMLRUNPARAM=%s", list_join(&runtime, ",")));
  return process;
}

static struct process under(struct list tool, struct process invocation) {
  list_extend(&tool, &invocation.argv);
  invocation.argv = tool;
  return invocation;
}

/* A file in memory that a tool inherits and writes its findings to, apart from the program's. */
static int new_report(void) {
  int file = memfd_create("tool report", 0);
  if (file < 0)
    die_errno("cannot make a file in memory");
  return file;
}

static char *path_of(int report) { return format("/proc/self/fd/%d", report); }

static void add_metric(json_t *metrics, const char *name, const char *unit, double value) {
  json_t *number = same(unit, "count") ? json_integer((json_int_t)value) : json_real(value);
  json_object_set_new(metrics, name, json_pack("{ss so}", "unit", unit, "value", number));
}

json_t *unmeasured(const char *status, const char *cause) {
  return json_pack("{ss ss}", "status", status, "cause", cause);
}

/* NULL if the program did its work. */
static json_t *failure_of(const struct outcome *outcome, const json_t *record, double timeout) {
  const char *status = text_at(record, "status"), *cause = text_at(record, "cause");
  if (outcome->end == PROCESS_TIMED_OUT)
    return unmeasured("timeout", format("still running after %g s", timeout));
  if (outcome->end == PROCESS_EXITED && outcome->code == SKIPPED)
    return unmeasured("skipped", *cause ? cause : outcome_text(outcome));
  if (outcome_ok(outcome) && same(status, "ok") && *text_at(record, "checksum"))
    return NULL;
  if (outcome_ok(outcome) && !*cause)
    cause = "it printed no checksum";
  return unmeasured("failed", format("%s%s%s", cause, *cause ? "; " : "", outcome_text(outcome)));
}

static json_t *result_of_project(const struct outcome *outcome, json_t *metrics,
                                 const struct trial *trial) {
  json_t *record = project_record(trial->site, outcome);
  if (json_object_size(metrics) > 0) {
    json_object_del(record, "notes");
    json_object_set(record, "metrics", metrics);
  }
  json_decref(metrics);
  if (project_succeeded(&trial->site->project, outcome))
    return record;
  json_decref(record);
  return outcome->end == PROCESS_TIMED_OUT ? failure_of(outcome, NULL, trial->invocation.timeout)
                                           : unmeasured("failed", outcome_text(outcome));
}

/* The program's record is its last line: a strategy may have printed others. Takes `metrics`. */
static json_t *result_of(const struct outcome *outcome, json_t *metrics,
                         const struct trial *trial) {
  if (trial->site)
    return result_of_project(outcome, metrics, trial);
  const char *output = trim(outcome->output), *newline = strrchr(output, '\n');
  json_t *record = json_loads(newline ? newline : output, 0, NULL);
  json_t *result = failure_of(outcome, record, trial->invocation.timeout);
  if (!result) {
    json_object_update_missing(metrics, json_object_get(record, "metrics"));
    json_object_set(record, "metrics", metrics);
    result = json_incref(record);
  }
  json_decref(record);
  json_decref(metrics);
  return result;
}

/* -N keeps a shell's time out, and -i has hyperfine report a failure instead of stopping at it. */
static struct process under_hyperfine(struct process invocation, int report) {
  invocation.argv = LIST("hyperfine", "-N", "-i", "--runs", "1", "--style", "none", "--output",
                         "inherit", "--export-json", path_of(report), shell_line(&invocation.argv));
  return invocation;
}

struct times {
  double wall, cpu;
};

/* Also makes hyperfine's outcome that of the program it ran. */
static struct times read_hyperfine(struct outcome *outcome, int report, const struct trial *trial) {
  json_t *export = json_load_file(path_of(report), 0, NULL);
  double wall = 0, user = 0, system = 0;
  int code = 0;
  bool complete = json_unpack(export, "{s[{s[F] sF sF s[i]}]}", "results", "times", &wall, "user",
                              &user, "system", &system, "exit_codes", &code) == 0;
  json_decref(export);
  close(report);
  if (outcome->end != PROCESS_EXITED)
    return (struct times){0, 0};
  if (!outcome_ok(outcome) || !complete)
    die("hyperfine could not time %s: %s", trial->invocation.argv.items[0], outcome_text(outcome));
  bool signalled = code > SIGNAL_BASE && code < SIGNAL_BASE + NSIG;
  outcome->end = signalled ? PROCESS_SIGNALLED : PROCESS_EXITED;
  outcome->code = signalled ? code - SIGNAL_BASE : code;
  char *own_words = strstr(outcome->errors, " \n  Warning: Ignoring non-zero exit code");
  if (own_words)
    *own_words = '\0';
  return (struct times){wall, user + system};
}

static json_t *time_metrics(double time, double cpu) {
  json_t *metrics = json_object();
  add_metric(metrics, "time", "s", time);
  add_metric(metrics, "cpu_time", "s", cpu);
  return metrics;
}

static json_t *timed(const struct trial *trial) {
  int report = new_report();
  struct outcome outcome = process_run(under_hyperfine(trial->invocation, report));
  struct times times = read_hyperfine(&outcome, report, trial);
  return result_of(&outcome, time_metrics(times.wall, times.cpu), trial);
}

/* Without fair scheduling, a domain that spins can keep valgrind's one lock for ever. */
static json_t *counted(const struct trial *trial) {
  int report = new_report();
  struct list tool = LIST("valgrind", "-q", "--tool=cachegrind", "--cache-sim=no",
                          "--fair-sched=yes", "--vgdb=no");
  list_add_format(&tool, "--cachegrind-out-file=%s", path_of(report));
  struct outcome outcome = process_run(under(tool, trial->invocation));
  const char *summary = strstr(read_file(path_of(report), LARGEST_TOOL_REPORT, NULL), "\nsummary:");
  close(report);
  double count = summary ? strtod(after(summary, "\nsummary:"), NULL) : 0;
  if (outcome_ok(&outcome) && count <= 0)
    die("cachegrind gave no count for %s: %s", trial->invocation.argv.items[0],
        outcome_text(&outcome));
  json_t *metrics = json_object();
  add_metric(metrics, "instructions", "count", count);
  return result_of(&outcome, metrics, trial);
}

static json_t *probed(const struct trial *trial) {
  struct outcome outcome = process_run(trial->invocation);
  return result_of(&outcome, json_object(), trial);
}

void measure_alone(struct trial *trial, enum pass pass) {
  double start = seconds_now();
  trial->result = (pass == PASS_TIME ? timed : pass == PASS_PROBE ? probed : counted)(trial);
  trial->seconds = seconds_now() - start;
  trial->method = METHOD_SEQUENTIAL;
}

/* CPU time leaves out what other processes took of a turn, but it is the time that a program ran
   only if it did nothing but compute. All programs of a round are timed by the same clock. */
static json_t *result_of_turns(struct runner *runner, int report, const struct trial *trial,
                               bool by_cpu) {
  struct outcome outcome = child_outcome(&runner->stopwatch);
  struct times times = read_hyperfine(&outcome, report, trial);
  double time = by_cpu ? times.cpu : times.wall - runner->held;
  if (!runner->cut_short || outcome.end != PROCESS_SIGNALLED || outcome.code != SIGKILL)
    return result_of(&outcome, time_metrics(fmax(time, 1e-9), times.cpu), trial);
  return json_pack("{ss ss sf}", "status", "timeout", "cause",
                   format("takes more than %.3g s; it was stopped past its case's bound", time),
                   "more_than", time);
}

/* One that sleeps, or has a child, keeps its turn. Any may keep a few, while it starts or ends. */
static bool took_turns(const struct runner *runner) {
  enum { FEW = 4 };
  return runner->kept_turns <= runner->stops + FEW;
}

bool measure_in_turns(struct trial *trials, size_t count, double memory, enum clock earlier) {
  struct runner *runners = allocate(count, sizeof *runners);
  int *reports = allocate(count, sizeof *reports);
  for (size_t i = 0; i < count; i++) {
    reports[i] = new_report();
    runners[i] = (struct runner){
        .stopwatch = child_prepare(under_hyperfine(trials[i].invocation, reports[i])),
        .expected = trials[i].expected,
        .stop_factor = trials[i].stop_factor,
        .rival = trials[i].rival};
  }
  bool fitted = take_turns(runners, count, memory), all_compute = true, any_seen = false;
  for (size_t i = 0; i < count; i++) {
    all_compute &= !runners[i].does_more_than_compute;
    any_seen |= runners[i].stops > 0; /* nothing is known of one that ends in its first turn */
  }
  bool by_cpu = all_compute && (earlier == NO_CLOCK ? any_seen : earlier == CPU_CLOCK);
  for (size_t i = 0; i < count; i++) {
    trials[i].seconds = runners[i].ran;
    trials[i].method =
        count > 1 && took_turns(&runners[i]) ? METHOD_INTERLEAVED : METHOD_SEQUENTIAL;
    if (fitted) {
      trials[i].result = result_of_turns(&runners[i], reports[i], &trials[i], by_cpu);
    } else {
      child_outcome(&runners[i].stopwatch);
      close(reports[i]);
    }
  }
  return fitted;
}

/* perf prints "count,unit,event,...", with words for a count that it lacks, and on a CPU with two
   kinds of core a line for each. Returns whether it had any. */
static bool count_events(struct process invocation, json_t *metrics) {
  struct list tool = LIST("perf", "stat", "-x", ",");
  for (size_t i = 0; i < COUNT_OF(hardware_events); i++)
    list_add_format(&tool, "--event=%s:u", hardware_events[i].key);
  list_add(&tool, "--");
  struct outcome outcome = process_run(under(tool, invocation));
  struct list lines = list_split(outcome_ok(&outcome) ? outcome.errors : "", "\n");
  bool any = false;
  for (size_t i = 0; i < COUNT_OF(hardware_events); i++) {
    double total = 0;
    for (size_t j = 0; j < lines.count; j++) {
      char *rest;
      double count = (double)strtoull(lines.items[j], &rest, 10);
      if (rest > lines.items[j] && *rest == ',' && strstr(rest, hardware_events[i].key)) {
        add_metric(metrics, hardware_events[i].value, "count", total += count);
        any = true;
      }
    }
  }
  return any;
}

void add_hardware_counts(struct trial *trial) {
  static bool asked, available;
  if (!asked)
    available =
        count_events((struct process){.argv = LIST("true"), .timeout = PERF_CHECK_TIMEOUT}, NULL);
  asked = true;
  if (available && same(text_at(trial->result, "status"), "ok"))
    count_events(trial->invocation, json_object_get(trial->result, "metrics"));
}
