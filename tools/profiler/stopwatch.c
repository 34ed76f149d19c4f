#include "profiler/stopwatch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "journal/session.h"
#include "runtime/compiler.h"

/* A lap is the time between two readings of the monotonic clock, which is cheap but runs on while
 * the thread is off its processor. The thread's own clock takes a system call, so it is read only
 * after a lap that ends CHECK_PERIOD or more past the last such check. An absence longer than that
 * therefore lies in this very lap, and is taken out of it. All in nanoseconds. */
enum { CHECK_PERIOD = 50000, LONGEST_CHECK = 5000, LONGEST_EMPTY_LAP = 500 };

/* Publishing reads every stopwatch, so it comes less often with many. */
enum { PUBLISHING_PERIOD = 1000000, PUBLISHING_DELAY_PER_THREAD = 10000 };

/* An empty lap shows what the reading adds to every other. */
enum { EMPTY_LAP = TIME_USES, KINDS_OF_LAP };

/* Only its thread writes it. It outlives the thread, to be summed at exit. */
struct stopwatch {
  int doing;
  int64_t lap_start, checked_at, used_when_checked;
  _Atomic int64_t spent[KINDS_OF_LAP], laps[KINDS_OF_LAP];
  struct stopwatch *next;
};

static struct stopwatch *_Atomic stopwatches;
static RBX_THREAD_LOCAL struct stopwatch *own;

struct times {
  int64_t spent[TIME_USES], clock_cost;
};

/* Of this process. Whoever sets the flag owns the rest. */
static atomic_bool is_publishing;
static struct times published;
static _Atomic int64_t next_publishing;

static int64_t read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static int64_t clamp(int64_t amount, int64_t most) {
  return amount < 0 ? 0 : amount > most ? most : amount;
}

static void add(_Atomic int64_t *sum, int64_t amount) {
  atomic_store_explicit(sum, atomic_load_explicit(sum, memory_order_relaxed) + amount,
                        memory_order_relaxed);
}

/* Not inlined, so that an empty lap runs the same code as the others. */
RBX_NOINLINE static int64_t end_lap(struct stopwatch *watch, int next) {
  int64_t now = read_clock(CLOCK_MONOTONIC), length = now - watch->lap_start;
  add(&watch->spent[watch->doing], length);
  add(&watch->laps[watch->doing], 1);
  watch->lap_start = now;
  watch->doing = next;
  return length;
}

static void discount_absence(struct stopwatch *watch, int last_activity, int64_t last_lap) {
  int next = watch->doing;
  int64_t used = read_clock(CLOCK_THREAD_CPUTIME_ID);
  int64_t absence = (watch->lap_start - watch->checked_at) - (used - watch->used_when_checked);
  add(&watch->spent[last_activity], -clamp(absence, last_lap));

  /* The scheduler often takes the processor away at the end of that system call. */
  watch->doing = IN_PROFILER;
  if (watch->lap_start >= next_publishing)
    profiler_publish_times();
  int64_t check = end_lap(watch, EMPTY_LAP), empty = end_lap(watch, next);
  add(&watch->spent[IN_PROFILER], clamp(check, LONGEST_CHECK) - check);
  add(&watch->spent[EMPTY_LAP], clamp(empty, LONGEST_EMPTY_LAP) - empty);
  watch->checked_at = watch->lap_start;
  watch->used_when_checked = used;
}

static struct stopwatch *start_stopwatch(void) {
  enum { CACHE_LINE = 128 };
  size_t lines = (sizeof(struct stopwatch) + CACHE_LINE - 1) / CACHE_LINE;
  struct stopwatch *watch = aligned_alloc(CACHE_LINE, lines * CACHE_LINE);
  if (watch == NULL)
    tool_give_up("out of memory");
  *watch = (struct stopwatch){.lap_start = read_clock(CLOCK_MONOTONIC), .next = stopwatches};
  while (!atomic_compare_exchange_weak(&stopwatches, &watch->next, watch)) {
  }
  return watch;
}

enum time_use profiler_activity(void) { return own == NULL ? IN_PROGRAM : own->doing; }

enum time_use profiler_turn_to(enum time_use next) {
  if (own == NULL)
    own = start_stopwatch();
  enum time_use last = own->doing;
  int64_t lap = end_lap(own, next);
  if (own->lap_start - own->checked_at >= CHECK_PERIOD)
    discount_absence(own, last, lap);
  return last;
}

static struct times sum_up(void) {
  int64_t spent[KINDS_OF_LAP] = {0}, laps[KINDS_OF_LAP] = {0};
  int64_t delay = PUBLISHING_PERIOD;
  for (struct stopwatch *watch = stopwatches; watch != NULL; watch = watch->next) {
    delay += PUBLISHING_DELAY_PER_THREAD;
    for (int i = 0; i < KINDS_OF_LAP; i++) {
      spent[i] += watch->spent[i];
      laps[i] += watch->laps[i];
    }
  }
  next_publishing = read_clock(CLOCK_MONOTONIC) + delay;
  double reading = laps[EMPTY_LAP] ? (double)spent[EMPTY_LAP] / (double)laps[EMPTY_LAP] : 0;

  /* The program's own laps cover only the threads that came here, so it gets what is left. */
  struct times times = {.clock_cost = (int64_t)(reading * (double)laps[IN_PROGRAM])};
  int64_t left = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  for (int i = IN_PROFILER + 1; i < TIME_USES; i++) {
    int64_t readings = clamp((int64_t)(reading * (double)laps[i]), spent[i]);
    times.spent[i] = spent[i] - readings;
    times.clock_cost += readings;
    left -= times.spent[i];
  }
  times.spent[IN_PROFILER] = spent[IN_PROFILER] + spent[EMPTY_LAP] + times.clock_cost;
  times.spent[IN_PROGRAM] = clamp(left - times.spent[IN_PROFILER], INT64_MAX);
  return times;
}

void profiler_publish_times(void) {
  if (atomic_exchange(&is_publishing, true))
    return;
  struct times times = sum_up();
  for (int i = 0; i < TIME_USES; i++)
    tool_journal->spent[i] += times.spent[i] - published.spent[i];
  tool_journal->clock_cost += times.clock_cost - published.clock_cost;
  published = times;
  is_publishing = false;
}

/* A child's clocks start from zero. */
static void in_child(void) {
  stopwatches = own = NULL;
  published = (struct times){0};
  next_publishing = 0;
  is_publishing = false;
}

__attribute__((constructor(102))) static void follow_forks(void) {
  pthread_atfork(profiler_publish_times, NULL, in_child);
}
