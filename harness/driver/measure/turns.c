#include "driver/measure/round.h"

#include <sched.h>
#include <signal.h>

/* To stop a program sooner would save nothing worth the loss of its time. */
static const double LEAST_SECONDS_TO_CUT = 1;

/* A program that runs alone is looked at every millisecond, and later every hundredth of its time.
   A wait between two looks shows in the kernel's count. But any program may be blocked for a
   moment, as by a page fault, so such waits must be several, and add up to a share of its CPU time.
 */
static const double LEAST_PERIOD = 0.001, MOST_PERIOD = 0.025, PERIOD_SHARE = 0.01;
static const double LEAST_IDLE_SHARE = 0.01;
enum { STRAY_WAITS = 2 };

/* While it is loaded, in its first CPU time, it may wait a few times and be seen blocked once. */
static const double SECONDS_TO_START = 0.01;
enum { WAITS_TO_START = 10, BLOCKS_TO_START = 1 };

struct relay {
  double memory;
  bool too_large;
  cpu_set_t cores, core, other_cores;
  size_t count;
  struct runner runners[];
};

static bool has_running_thread(pid_t program) {
  struct list threads = names_in(format("/proc/%d/task", program), "");
  for (size_t i = 0; i < threads.count; i++)
    if (*system_fact(format("/proc/%d/task/%s/status", program, threads.items[i]), "State") == 'R')
      return true;
  return false;
}

/* 0 if it has none. */
static pid_t first_child(pid_t parent) {
  return atoi(system_text(format("/proc/%d/task/%d/children", parent, parent)));
}

static enum activity activity_of(const struct runner *runner, const char *status) {
  if (first_child(runner->program))
    return STARTS_PROCESSES;
  if (atoi(fact_in(status, "Threads")) > 1)
    return HAS_THREADS;
  if (*fact_in(status, "State") == 'S')
    return WAITS;
  unsigned long long caught = strtoull(fact_in(status, "SigCgt"), NULL, 16);
  return caught & (1ULL << (SIGALRM - 1)) ? HANDLES_TIMERS : ONLY_COMPUTES;
}

static void count_waits(struct runner *runner, const char *status) {
  int waits = atoi(fact_in(status, "voluntary_ctxt_switches")) - runner->seen.stops;
  /* Being stopped counts as a wait too, but not always as one. */
  if (runner->computed < SECONDS_TO_START || runner->seen.stops > 0)
    runner->waits_excused = MIN(waits, WAITS_TO_START);
  if (*fact_in(status, "State") == 'D')
    runner->times_blocked++;
  if (runner->times_blocked > BLOCKS_TO_START || waits > runner->waits_excused + STRAY_WAITS)
    runner->waited = true;
  double running, runnable;
  if (sscanf(system_text(format("/proc/%d/schedstat", runner->program)), "%lf %lf", &running,
             &runnable) != 2)
    running = runnable = 0;
  runner->computed = fmax(runner->computed, running / 1e9);
  runner->idle = runner->seen.ran - runner->computed - runnable / 1e9;
}

static void look_at(struct runner *runner) {
  runner->program = first_child(runner->stopwatch.pid);
  const char *status = system_text(format("/proc/%d/status", runner->program));
  enum activity now = activity_of(runner, status);
  runner->seen.activity = MAX(runner->seen.activity, now);
  runner->resident = 1024 * atof(fact_in(status, "VmRSS"));
  runner->seen.resident = fmax(runner->seen.resident, runner->resident);
  if (runner->resident > 0) /* or it is ending */
    count_waits(runner, status);
}

/* Lets it run for so many seconds, counting from `*since`, and then looks at it. Returns whether it
   has ended. */
static bool watch(struct runner *runner, double seconds, double *since) {
  bool ended = child_wait(&runner->stopwatch, seconds);
  double now = unpaused_seconds();
  runner->seen.ran += now - *since;
  *since = now;
  if (!ended && runner->seen.ran > runner->stopwatch.process.timeout)
    child_time_out(&runner->stopwatch);
  else if (!ended)
    look_at(runner);
  else if (runner->waited && runner->idle > LEAST_IDLE_SHARE * runner->computed)
    runner->seen.activity = MAX(runner->seen.activity, WAITS);
  return runner->stopwatch.ended;
}

/* It must be past its bound by either of the clocks that the round may be timed with. */
static bool cut_if_slow(struct runner *runner, double rival_ran, double rival_computed) {
  double factor = runner->pace.stop_factor;
  bool slow =
      factor > 0 && runner->program > 0 &&
      runner->seen.ran > fmax(LEAST_SECONDS_TO_CUT, factor * rival_ran) &&
      (runner->seen.activity != ONLY_COMPUTES || runner->computed >= factor * rival_computed);
  if (slow && kill(runner->program, SIGKILL) == 0)
    runner->cut_short = true;
  return slow;
}

static void watch_to_its_end(void *state) {
  struct runner *runner = state;
  double since = unpaused_seconds(), rival = runner->pace.rival_seconds;
  child_start(&runner->stopwatch);
  for (bool ended = false; !ended;) {
    size_t mark = memory_mark();
    double period = fmax(LEAST_PERIOD, PERIOD_SHARE * runner->seen.ran);
    ended = watch(runner, fmin(period, MOST_PERIOD), &since);
    if (!ended && rival > 0)
      cut_if_slow(runner, rival, rival);
    memory_release(mark);
  }
}

void run_alone(struct runner *runner) {
  supervise(watch_to_its_end, runner, sizeof *runner, &runner->stopwatch.process);
}

/* Fails if the program has just ended, since the stopwatch may then have read its clock; or if it
   has a child, which may be asleep. Both are certain only once it is stopped. */
static bool hold(struct runner *runner) {
  kill(-runner->stopwatch.pid, SIGSTOP);
  runner->stopped_at = seconds_now();
  if (kill(runner->program, 0) != 0 || first_child(runner->program)) {
    kill(-runner->stopwatch.pid, SIGCONT);
    return false;
  }
  runner->seen.stops++;
  return true;
}

static bool may_use(pid_t program, const cpu_set_t *cores) {
  cpu_set_t allowed;
  return sched_getaffinity(program, sizeof allowed, &allowed) == 0 && CPU_EQUAL(&allowed, cores);
}

/* Cores differ in speed, so a program with one thread wakes on the same core as the others, unless
   it has chosen its own. It is not bound to it, since its later threads would be too. We keep off
   that core. */
static void start_or_continue(const struct relay *relay, struct runner *runner) {
  if (!runner->stopwatch.pid) {
    sched_setaffinity(0, sizeof relay->cores, &relay->cores);
    child_start(&runner->stopwatch);
    sched_setaffinity(0, sizeof relay->other_cores, &relay->other_cores);
    return;
  }
  bool steered = runner->seen.activity == ONLY_COMPUTES && may_use(runner->program, &relay->cores);
  if (steered)
    sched_setaffinity(runner->program, sizeof relay->core, &relay->core);
  runner->held += seconds_now() - runner->stopped_at;
  kill(-runner->stopwatch.pid, SIGCONT);
  if (steered && may_use(runner->program, &relay->core))
    sched_setaffinity(runner->program, sizeof relay->cores, &relay->cores);
}

/* A program that sleeps keeps its turn, or its sleep would pass in the turns of the others. */
static void give_turn(const struct relay *relay, struct runner *runner) {
  const struct runner *rival = &relay->runners[runner->pace.rival];
  double since = unpaused_seconds();
  runner->in_turns = true;
  start_or_continue(relay, runner);
  for (bool over = false; !over;) {
    size_t mark = memory_mark();
    over = watch(runner, runner->pace.turn, &since);
    bool cut =
        !over && rival->stopwatch.ended && cut_if_slow(runner, rival->seen.ran, rival->computed);
    if (!over && !cut && has_running_thread(runner->program))
      over = hold(runner);
    if (!over)
      runner->kept_turns++;
    memory_release(mark);
  }
  if (runner->stopwatch.ended) /* what it left running would take from the turns of the others */
    kill(-runner->stopwatch.pid, SIGKILL);
}

/* The turn goes to whoever has done the least share of its work, so that all end together. */
static void run_relay(void *state) {
  struct relay *relay = state;
  sched_getaffinity(0, sizeof relay->cores, &relay->cores);
  CPU_SET(sched_getcpu(), &relay->core);
  CPU_XOR(&relay->other_cores, &relay->cores, &relay->core);
  for (;;) {
    struct runner *next = NULL;
    double resident = 0;
    for (struct runner *r = relay->runners; r < relay->runners + relay->count; r++) {
      if (r->stopwatch.ended)
        continue;
      resident += r->resident;
      if (!next || r->seen.ran / r->pace.expected < next->seen.ran / next->pace.expected)
        next = r;
    }
    relay->too_large = resident > relay->memory;
    if (!next || relay->too_large)
      return;
    give_turn(relay, next);
  }
}

bool take_turns(struct runner *runners, size_t count, double memory) {
  size_t size = sizeof(struct relay) + count * sizeof *runners;
  struct relay *relay = allocate(size, 1);
  relay->memory = memory;
  relay->count = count;
  memcpy(relay->runners, runners, count * sizeof *runners);
  supervise(run_relay, relay, size, &runners->stopwatch.process);
  memcpy(runners, relay->runners, count * sizeof *runners);
  return !relay->too_large;
}
