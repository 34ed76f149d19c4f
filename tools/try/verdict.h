/* What the stored run of a user's program says. */
#ifndef TOOLS_TRY_VERDICT_H
#define TOOLS_TRY_VERDICT_H

#include "driver/analyse/analysis.h"

/* ---- gate.c: whether today's build is slower than the other, in the same rounds ---- */

enum { EXIT_NO_VERDICT = 3 };

/* From the best to the worst. */
enum standing {
  NO_OTHER_BUILD,
  WITHIN_THRESHOLD, /* or faster */
  NOT_ESTABLISHED,  /* the interval reaches both sides of the threshold, or there is none */
  PAST_THRESHOLD,
  SIDE_FAILED, /* or timed out */
};

struct gate {
  enum standing standing;
  const struct run_case *of; /* the case in which it stands worst */
  struct estimate ratio;     /* today's ÷ the other's, with the bounds by which it was judged */
  double threshold;
};

struct gate gate_judge(const struct run *);
int gate_exit_status(struct gate);

/* The verdict, in a sentence or two. */
const char *gate_text(const struct run *, struct gate);

/* The two builds if more rounds could settle the case's verdict; else nothing. */
struct list gate_open_strategies(const struct run *, const struct run_case *);

/* ---- summary.c ---- */

/* Writes summary.md into the run's folder, if the run is of one user's program. Returns whether it
   is. */
bool pull_request_write(const struct run *, const char *directory);

#endif
