#include "driver/measure/turns.h"

#include "driver/base/files.h"
#include "driver/measure/machine.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Each turn begins by refilling the caches. Shorter ones pull every ratio towards 1. */
static const double TURN_SECONDS = 0.025;

/* To stop a program sooner would save nothing worth the loss of its time. */
static const double LEAST_SECONDS_TO_CUT = 1;

/* Loading a program may make it wait this many times. */
enum { WAITS_TO_START = 10 };

struct round {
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
  return atoi(system_fact(format("/proc/%d/task/%d/children", parent, parent), ""));
}

/* Returns whether the program is running. */
static bool look_at(struct runner *runner) {
  runner->program = first_child(runner->stopwatch.pid);
  const char *status = format("/proc/%d/status", runner->program);
  char state = *system_fact(status, "State");
  runner->resident = 1024 * atof(system_fact(status, "VmRSS"));
  const char *nanoseconds = system_fact(format("/proc/%d/schedstat", runner->program), "");
  runner->computed = fmax(runner->computed, atof(nanoseconds) / 1e9);
  runner->does_more_than_compute |=
      state == 'S' || first_child(runner->program) || atoi(system_fact(status, "Threads")) > 1 ||
      atoi(system_fact(status, "voluntary_ctxt_switches")) > runner->stops + WAITS_TO_START;
  return has_running_thread(runner->program);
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
  runner->stops++;
  return true;
}

/* Cores differ in speed, so a program with one thread wakes on the same core as the others. It is
   not bound to it, since its later threads would be too. We keep off that core. */
static void start_or_continue(const struct round *round, struct runner *runner) {
  if (!runner->stopwatch.pid) {
    sched_setaffinity(0, sizeof round->cores, &round->cores);
    child_start(&runner->stopwatch);
    sched_setaffinity(0, sizeof round->other_cores, &round->other_cores);
    return;
  }
  bool steered = !runner->does_more_than_compute;
  if (steered)
    sched_setaffinity(runner->program, sizeof round->core, &round->core);
  runner->held += seconds_now() - runner->stopped_at;
  kill(-runner->stopwatch.pid, SIGCONT);
  if (steered)
    sched_setaffinity(runner->program, sizeof round->cores, &round->cores);
}

/* It must be so by either of the clocks that the round may be timed with. */
static bool is_past_bound(const struct round *round, const struct runner *runner) {
  const struct runner *rival = &round->runners[runner->rival];
  return runner->stop_factor > 0 && rival->stopwatch.ended && runner->ran > LEAST_SECONDS_TO_CUT &&
         runner->ran > runner->stop_factor * rival->ran &&
         (runner->does_more_than_compute ||
          runner->computed >= runner->stop_factor * rival->computed);
}

/* A program that sleeps keeps its turn, or its sleep would pass in the turns of the others. */
static void give_turn(const struct round *round, struct runner *runner) {
  double start = seconds_now(), before = runner->ran;
  start_or_continue(round, runner);
  for (bool over = false; !over;) {
    size_t mark = memory_mark();
    over = child_wait(&runner->stopwatch, TURN_SECONDS);
    runner->ran = before + seconds_now() - start;
    if (!over && runner->ran > runner->stopwatch.process.timeout) {
      child_time_out(&runner->stopwatch);
      over = true;
    }
    bool running = !over && look_at(runner);
    if (!over && runner->program > 0 && is_past_bound(round, runner))
      runner->cut_short |= kill(runner->program, SIGKILL) == 0;
    else if (running)
      over = hold(runner);
    runner->kept_turns += !over;
    memory_release(mark);
  }
  if (runner->stopwatch.ended) /* what it left running would take from the turns of the others */
    kill(-runner->stopwatch.pid, SIGKILL);
}

/* The turn goes to whoever has done the least share of its work, so that all end together. */
static void run_round(void *state) {
  struct round *round = state;
  sched_getaffinity(0, sizeof round->cores, &round->cores);
  CPU_SET(sched_getcpu(), &round->core);
  CPU_XOR(&round->other_cores, &round->cores, &round->core);
  for (;;) {
    struct runner *next = NULL;
    double resident = 0;
    for (struct runner *r = round->runners; r < round->runners + round->count; r++) {
      if (r->stopwatch.ended)
        continue;
      resident += r->resident;
      if (!next || r->ran / r->expected < next->ran / next->expected)
        next = r;
    }
    round->too_large = resident > round->memory;
    if (!next || round->too_large)
      return;
    give_turn(round, next);
  }
}

bool take_turns(struct runner *runners, size_t count, double memory) {
  size_t size = sizeof(struct round) + count * sizeof *runners;
  struct round *round = allocate(size, 1);
  round->memory = memory;
  round->count = count;
  memcpy(round->runners, runners, count * sizeof *runners);
  supervise(run_round, round, size, &runners->stopwatch.process);
  memcpy(runners, round->runners, count * sizeof *runners);
  return !round->too_large;
}
