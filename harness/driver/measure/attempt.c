#include "driver/measure/round.h"

#include <signal.h>
#include <sys/mman.h>

enum { SIGNAL_BASE = 128, LARGEST_TOOL_REPORT = 1 << 28, PERF_TRIAL_TIMEOUT = 30 };

/* One that sleeps, or has a child, keeps its turn. Any may keep a few, while it starts or ends. */
enum { FEW_KEPT_TURNS = 4 };

static const struct pair hardware_events[] = {{"cycles", "perf_cycles"},
                                              {"instructions", "perf_instructions"},
                                              {"branch-misses", "perf_branch_misses"},
                                              {"cache-misses", "perf_cache_misses"}};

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

void add_metric(json_t *figures, const char *name, const char *unit, double value) {
  json_t *number = same(unit, "count") ? json_integer((json_int_t)value) : json_real(value);
  if (!json_is_object(json_object_get(figures, "metrics")))
    json_object_set_new(figures, "metrics", json_object());
  json_object_set_new(json_object_get(figures, "metrics"), name,
                      json_pack("{ss so}", "unit", unit, "value", number));
}

void attempt_conclude(struct attempt *attempt, struct result result) {
  json_decref(attempt->result.figures);
  attempt->result = result;
}

/* -N keeps a shell's time out, and -i has hyperfine report a failure instead of stopping at it. */
static struct runner under_hyperfine(const struct attempt *attempt, int report) {
  struct process process = attempt->invocation.process;
  process.argv = LIST("hyperfine", "-N", "-i", "--runs", "1", "--style", "none", "--output",
                      "inherit", "--export-json", path_of(report), shell_line(&process.argv));
  return (struct runner){.stopwatch = child_prepare(process), .pace = attempt->pace};
}

/* hyperfine gives 130 both for that exit status and for signal 2. A run without it tells which. */
static bool was_signalled(const struct attempt *attempt, int code) {
  if (code <= SIGNAL_BASE || code >= SIGNAL_BASE + NSIG)
    return false;
  struct outcome again = process_run(attempt->invocation.process);
  return again.end != PROCESS_EXITED || again.code != code;
}

static void read_hyperfine(struct attempt *attempt, struct runner *runner, int report) {
  struct outcome outcome = child_outcome(&runner->stopwatch);
  struct times times = {0};
  int code = 0;
  json_t *export = json_load_file(path_of(report), 0, NULL);
  bool complete =
      json_unpack(export, "{s[{s[F] sF sF s[i]}]}", "results", "times", &times.wall, "user",
                  &times.user, "system", &times.system, "exit_codes", &code) == 0;
  json_decref(export);
  close(report);
  times.wall -= runner->held;
  attempt->times = times;
  attempt->seen = runner->seen;
  bool took_turns = runner->in_turns && runner->kept_turns <= runner->seen.stops + FEW_KEPT_TURNS;
  attempt->method = took_turns ? METHOD_INTERLEAVED : METHOD_SEQUENTIAL;
  attempt->cut_short = runner->cut_short && code == SIGNAL_BASE + SIGKILL;
  if (outcome.end == PROCESS_EXITED) {
    if (!outcome_ok(&outcome) || !complete)
      die("hyperfine could not time %s: %s", attempt->invocation.process.argv.items[0],
          outcome_text(&outcome));
    bool signalled = attempt->cut_short || was_signalled(attempt, code);
    outcome.end = signalled ? PROCESS_SIGNALLED : PROCESS_EXITED;
    outcome.code = signalled ? code - SIGNAL_BASE : code;
    char *own_words = strstr(outcome.errors, " \n  Warning: Ignoring non-zero exit code");
    if (own_words)
      *own_words = '\0';
  }
  attempt_conclude(attempt, result_of(&attempt->invocation, &outcome));
}

static void discard(struct runner *runner, int report) {
  child_outcome(&runner->stopwatch);
  close(report);
}

static void time_alone(struct attempt *attempt) {
  for (;;) {
    int report = new_report();
    struct runner runner = under_hyperfine(attempt, report);
    run_alone(&runner);
    if (!runner.stopwatch.outcome.was_paused) {
      read_hyperfine(attempt, &runner, report);
      return;
    }
    discard(&runner, report);
  }
}

/* Cachegrind writes a file for each process, as that ends. A forked child's count would repeat its
   parent's, and an exec loses what came before it, so only one process of one program will do. */
static const char *only_count(const char *folder, const char *program) {
  struct list files = names_in(folder, "");
  const char *text = "";
  if (files.count > 0)
    text = read_file(format("%s/%s", folder, files.items[0]), LARGEST_TOOL_REPORT, NULL);
  remove_tree(folder);
  if (files.count > 1 || (*text && !strstr(text, format("\ncmd: %s", program))))
    die("%s starts another process or program, so its instructions cannot be counted; time it "
        "instead",
        basename(program));
  return text;
}

/* Without fair scheduling, a domain that spins can keep valgrind's one lock for ever. */
static void count_instructions(struct attempt *attempt) {
  const char *launched = attempt->invocation.launched;
  const char *folder = attempt->invocation.counts;
  int report = new_report();
  struct list tool = LIST("valgrind", "-q", "--tool=cachegrind", "--cache-sim=no",
                          "--fair-sched=yes", "--vgdb=no");
  if (launched) {
    make_directories(folder);
    list_add(&tool, "--trace-children=yes");
    list_add_format(&tool, "--cachegrind-out-file=%s/%%p", folder);
  } else {
    list_add_format(&tool, "--cachegrind-out-file=%s", path_of(report));
  }
  struct outcome outcome = process_run(under(tool, attempt->invocation.process));
  const char *counts = launched ? only_count(folder, launched)
                                : read_file(path_of(report), LARGEST_TOOL_REPORT, NULL);
  const char *summary = strstr(counts, "\nsummary:");
  close(report);
  double count = summary ? strtod(after(summary, "\nsummary:"), NULL) : 0;
  if (outcome_ok(&outcome) && count <= 0)
    die("cachegrind gave no count for %s: %s", attempt->invocation.process.argv.items[0],
        outcome_text(&outcome));
  attempt_conclude(attempt, result_of(&attempt->invocation, &outcome));
  if (attempt->result.status == STATUS_OK)
    add_metric(attempt->result.figures, "instructions", "count", count);
}

static void probe(struct attempt *attempt) {
  struct outcome outcome;
  do
    outcome = process_run(attempt->invocation.process);
  while (outcome.was_paused);
  attempt_conclude(attempt, result_of(&attempt->invocation, &outcome));
}

void measure_alone(struct attempt *attempt, enum pass pass) {
  double start = seconds_now();
  if (pass == PASS_PROBE)
    probe(attempt);
  else if (pass == PASS_INSTRUCTIONS)
    count_instructions(attempt);
  else
    time_alone(attempt);
  if (pass != PASS_TIME)
    attempt->seen.ran = seconds_now() - start;
}

bool measure_in_turns(struct attempt *attempts, size_t count, double memory) {
  struct runner *runners = allocate(count, sizeof *runners);
  int *reports = allocate(count, sizeof *reports);
  bool fitted, paused;
  do {
    for (size_t i = 0; i < count; i++) {
      reports[i] = new_report();
      runners[i] = under_hyperfine(&attempts[i], reports[i]);
    }
    fitted = take_turns(runners, count, memory);
    paused = false;
    for (size_t i = 0; i < count; i++)
      if (runners[i].stopwatch.outcome.was_paused)
        paused = true;
    for (size_t i = 0; i < count; i++)
      if (fitted && !paused)
        read_hyperfine(&attempts[i], &runners[i], reports[i]);
      else
        discard(&runners[i], reports[i]);
  } while (fitted && paused);
  return fitted;
}

double time_by(struct times times, enum clock clock) {
  return fmax(clock == CPU_CLOCK ? times.user + times.system : times.wall, 1e-9);
}

void add_processor_times(struct attempt *attempt) {
  json_t *figures = attempt->result.figures;
  add_metric(figures, "cpu_time", "s", attempt->times.user + attempt->times.system);
  add_metric(figures, "user_time", "s", attempt->times.user);
  add_metric(figures, "system_time", "s", attempt->times.system);
}

void add_times(struct attempt *attempt, enum clock clock) {
  add_metric(attempt->result.figures, "time", "s", time_by(attempt->times, clock));
  add_processor_times(attempt);
}

/* perf prints "count,unit,event,...", with words for a count that it lacks, and on a CPU with two
   kinds of core a line for each. Returns whether it had any. */
static bool count_events(struct process invocation, json_t *figures) {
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
        total += count;
        add_metric(figures, hardware_events[i].value, "count", total);
        any = true;
      }
    }
  }
  return any;
}

void add_hardware_counts(struct attempt *attempt) {
  static bool asked, available;
  if (!asked)
    available =
        count_events((struct process){.argv = LIST("true"), .timeout = PERF_TRIAL_TIMEOUT}, NULL);
  asked = true;
  if (available && attempt->result.status == STATUS_OK)
    count_events(attempt->invocation.process, attempt->result.figures);
}
