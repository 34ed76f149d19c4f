/* Runs programs under the tool of a pass, and reads what both report. A run that Ctrl-Z paused is
   done again. */
#ifndef DRIVER_MEASURE_MEASURE_H
#define DRIVER_MEASURE_MEASURE_H

#include "driver/measure/turns.h"
#include "driver/measure/workload.h"

/* One run of one program. Measuring it again replaces what the last time found. */
struct attempt {
  struct invocation invocation;
  struct pace pace;

  struct result result;
  enum method method; /* that it got */
  struct times times;
  struct sighting seen;
  bool cut_short; /* for being past its bound; `times` then says how far it came */
};

/* Replaces its result. */
void attempt_conclude(struct attempt *, struct result);

/* Time is measured by hyperfine and instructions by cachegrind. A probed program measures itself.
 */
void measure_alone(struct attempt *, enum pass);

/* Times them in turns. Returns false, with no results, if they took more bytes than `memory`. */
bool measure_in_turns(struct attempt *, size_t count, double memory);

double time_by(struct times, enum clock);

/* Each adds to the figures of a result that is ok. The second runs the program once more, under
   `perf stat`, if the machine has hardware counters. */
void add_times(struct attempt *, enum clock);
void add_hardware_counts(struct attempt *);

#endif
