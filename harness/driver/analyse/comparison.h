/* What changed from one run to another. */
#ifndef DRIVER_ANALYSE_COMPARISON_H
#define DRIVER_ANALYSE_COMPARISON_H

#include "driver/analyse/analysis.h"

/* ---- welch.c ---- */

/* The t that Student's variable exceeds in magnitude with this chance. */
double student_critical_value(double chance, size_t degrees_of_freedom);

/* The factor from one set of positive values to another: the ratio of their geometric means, with
 * Welch's interval. That is widened (Bonferroni) so that the intervals of `comparisons` such
 * changes all hold at once 95% of the time. No interval unless each set has two values. */
struct estimate change_estimate(const double *before, size_t before_count, const double *after,
                                size_t after_count, size_t comparisons);

/* ---- comparison.c: two runs ---- */

/* Machines drift from run to run, but not by this factor. */
enum { LARGEST_DRIFT = 5 };

enum finding {
  FOUND_NOTHING,       /* neither run has the metric */
  FOUND_NOISE,         /* the control */
  FOUND_DRIFT,         /* a time that has no baseline to be set against */
  FOUND_SLOWER,        /* such a time, and it rose past the threshold */
  FOUND_OTHER_WORK,    /* the arguments or settings differ */
  FOUND_OTHER_PROGRAM, /* the change may be that of the baseline's program */
  FOUND_NOT_ASKED,     /* the main figure of a case that is only probed */
  FOUND_ONE_SIDE,      /* one run has no figure, or only a bound */
  FOUND_NEW_FAILURE,   /* this and the next are regressions */
  FOUND_REGRESSION,
  FOUND_NO_REGRESSION, /* though one may not be ruled out */
};

/* One strategy in one case that both runs have. Index 0 is before, and 1 after. */
struct change {
  const struct cell *cells[2];
  const char *metric;
  struct estimate factor; /* after / before */
  struct estimate harm;   /* the same, or its inverse if higher is better */
  enum finding finding;
};

struct comparison {
  const struct run *runs[2];
  const char *metric;
  double threshold;
  bool relative;           /* whether any change is that of a ratio to the baseline */
  struct list differences; /* of machines, builds and settings, in words */
  struct change *changes;
  size_t count, judged, regressions, improvements;
  size_t unresolved;                 /* in which a regression cannot be ruled out */
  size_t slower_baselines;           /* as FOUND_SLOWER */
  size_t other_work, other_programs; /* as FOUND_OTHER_WORK and FOUND_OTHER_PROGRAM */
  bool of_project;                   /* whether any case is a project's */
  size_t lost;                       /* results that only the first run has */
};

/* `metric` is NULL for the runs' own. Dies if they cannot be compared. */
struct comparison compare_runs(const struct run *before, const struct run *after,
                               const char *metric, double threshold);

/* Of a strategy's program in the cell's case. NULL if the run does not record it, as a merged one
   does not. */
const char *program_digest(const struct cell *, const char *strategy);

#endif
