/* Charges each thread's processor time to what it is doing, so that the profiler's own work can be
 * left out. docs/profiling.md has the method. */
#ifndef PROFILER_STOPWATCH_H
#define PROFILER_STOPWATCH_H

#include <stdint.h>

enum activity {
  IN_PROGRAM,
  IN_PROFILER,
  IN_GLOBAL_ROOT_CALL,
  IN_GLOBAL_ROOT_MINOR_SCAN,
  IN_GLOBAL_ROOT_MAJOR_SCAN,
  IN_BOXROOT_CALL,
  IN_BOXROOT_MINOR_SCAN,
  IN_BOXROOT_MAJOR_SCAN,
  ACTIVITIES
};

/* Of the calling thread. The second returns what it did until now. */
enum activity profiler_activity(void);
enum activity profiler_turn_to(enum activity);

/* Nanoseconds, over all threads. Reading the clock is charged to IN_PROFILER. */
struct times {
  int64_t spent[ACTIVITIES];
  int64_t clock_cost; /* how much of IN_PROFILER is an estimate of that reading */
};
struct times profiler_times(void);

#endif
