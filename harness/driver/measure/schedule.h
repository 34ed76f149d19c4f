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

/* Of every case and pass, so that there is something to report. */
void run_first_round(const struct bench *);

/* The other planned rounds, then those for open verdicts, then those for precision. None are added
   for a verdict that would end after the deadline, which is by seconds_now. */
void run_rounds(const struct bench *, const struct refinement *, double deadline);

#endif
