/* Charges each thread's processor time to what it is doing, so that the profiler's own work can be
 * left out. docs/method.md has the method. */
#ifndef PROFILER_STOPWATCH_H
#define PROFILER_STOPWATCH_H

#include "journal/journal.h"

/* Of the calling thread. The second returns what it did until now. */
enum time_use profiler_activity(void);
enum time_use profiler_turn_to(enum time_use);

/* Brings the journal's times up to date. The second function above does so every few milliseconds.
 * Reading the clock is charged to IN_PROFILER. */
void profiler_publish_times(void);

#endif
