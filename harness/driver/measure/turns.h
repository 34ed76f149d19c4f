/* Runs programs in turns of a few hundredths of a second, so that all meet the same changes in the
   machine's speed. docs/timing.md has the reasons and the evidence. */
#ifndef DRIVER_MEASURE_TURNS_H
#define DRIVER_MEASURE_TURNS_H

#include "driver/base/supervisor.h"

enum { MAX_RUNNERS = 128 }; /* each takes four open files */

/* A stopwatch, whose one child is the program. The two are stopped and continued together. */
struct runner {
  struct child stopwatch;
  double expected;    /* seconds; only its ratio to that of the others matters */
  double stop_factor; /* it is cut short at so many times the time of runner `rival`; 0: never */
  size_t rival;

  double ran, held; /* seconds that it had its turn, and seconds that it was stopped */
  bool cut_short;
  int stops, kept_turns; /* how often it was stopped at the end of a turn, and how often not */
  /* Whether it was seen with a second thread or a child, or to have waited for something. If not,
     the time that it ran is its CPU time. */
  bool does_more_than_compute;

  pid_t program;
  double stopped_at;
  double resident, computed; /* bytes, and seconds of CPU time, when it was last looked at */
};

/* Returns false, having given up, if the programs together held more bytes than `memory`. */
bool take_turns(struct runner *, size_t count, double memory);

#endif
