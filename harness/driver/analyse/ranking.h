/* Which strategy did best in a case, and whether that can be told. */
#ifndef DRIVER_ANALYSE_RANKING_H
#define DRIVER_ANALYSE_RANKING_H

#include "driver/analyse/metrics.h"

struct ranking {
  const struct run_case *of;
  const char *metric;
  bool paired; /* the scores are ratios to the baseline, not medians */
  /* The entrants are the contenders that have a figure. `best` is NULL if there are none. */
  size_t entrants;
  const struct cell *best, *second, *worst;
  struct list tied;    /* the others that do not measurably differ from the best */
  bool too_few_rounds; /* to tell, for one of those */
};

struct ranking rank(const struct analysis *, const struct run_case *, const char *metric,
                    const struct list *except);

struct estimate score_of(const struct ranking *, const struct cell *);

/* For the last case that the question selects, that is large enough and that has its metric. `of`
 * may be NULL. */
struct ranking answer(const struct analysis *, const struct question *, const char *ocaml);

#endif
