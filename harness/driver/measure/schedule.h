/* Takes the samples that a run still owes, on this machine. */
#ifndef DRIVER_MEASURE_SCHEDULE_H
#define DRIVER_MEASURE_SCHEDULE_H

#include "driver/measure/round.h"
#include "driver/store/run.h"

/* When a case deserves more rounds than were planned. */
struct refinement {
  struct list (*open)(const struct run *, const struct run_case *); /* whose verdicts are open */
  double (*width)(const struct run *, const struct run_case *);     /* of its widest interval */
  double precision, budget; /* the width to reach, or 0; the seconds for that */
};

/* The timed rounds, then the probe's, then those for open verdicts, then those for precision. */
void run_rounds(const struct bench *, const struct refinement *);

#endif
