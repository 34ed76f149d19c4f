/* What the rounds of a run add up to. Any cell may be NULL, and then nothing is known of it. */
#ifndef DRIVER_RESULTS_SUMMARY_H
#define DRIVER_RESULTS_SUMMARY_H

#include "driver/stats/estimate.h"
#include "driver/store/run.h"

/* One number a round. The caller frees `values`. */
struct rounds {
  double *values;
  size_t count;
};

struct rounds cell_rounds(const struct cell *, const char *metric);

/* cell / other, in each round that both ran on the same host. */
struct rounds paired_rounds(const struct cell *, const struct cell *other, const char *metric);

struct estimate cell_median(const struct cell *, const char *metric);
struct estimate paired_ratio(const struct cell *, const struct cell *other, const char *metric);
struct estimate baseline_ratio(const struct run_case *, const struct cell *, const char *metric);

/* Instruction counts of one program repeat to within this share. */
#define COUNT_REPEATABILITY 0.005

/* The paired ratio in the run's own metric, with the bounds by which it is called a difference or
 * not: for times the interval, and for counts their range widened by their repeatability. */
struct estimate judged_ratio(const struct cell *, const struct cell *other);

/* Whether any strategy of the case has a figure for the metric. */
bool case_has(const struct run_case *, const char *metric);

/* Whether the baseline has a figure for the metric, so that the others can have ratios. */
bool has_ratios(const struct run_case *, const char *metric);

/* Why a cell has no figure: "failed", "timeout", "skipped", "not run" or "not measured". */
const char *cell_absence(const struct cell *);

/* Half the width of the case's widest interval of a ratio, over that ratio. */
double widest_interval(const struct run *, const struct run_case *);

void summary_write(const struct run *, FILE *csv);

#endif
