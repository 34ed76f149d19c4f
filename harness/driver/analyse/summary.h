/* What the rounds of a run add up to. Any cell may be NULL, and then nothing is known of it. */
#ifndef DRIVER_ANALYSE_SUMMARY_H
#define DRIVER_ANALYSE_SUMMARY_H

#include "driver/analyse/estimate.h"
#include "driver/store/run.h"

/* One number a round. */
struct rounds {
  double *values;
  size_t count;
};

/* For the time of a program that was stopped, the values are lower bounds. */
struct rounds cell_rounds(const struct cell *, const char *metric);

/* cell / other, in each round that both ran on the same host. */
struct rounds paired_rounds(const struct cell *, const struct cell *other, const char *metric);

struct estimate cell_median(const struct cell *, const char *metric);
struct estimate paired_ratio(const struct cell *, const struct cell *other, const char *metric);
struct estimate baseline_ratio(const struct cell *, const char *metric);

/* The median of one percentile over the rounds. */
struct estimate distribution_median(const struct distribution *, double percent);

/* Instruction counts of one program repeat to within this share. */
#define COUNT_REPEATABILITY 0.005

/* The paired ratio, with the bounds by which it is called a difference or not: the interval, or for
 * instruction counts their range, widened by their repeatability. */
struct estimate judged_ratio(const struct cell *, const struct cell *other, const char *metric);

/* The pass that gave the cell this metric, or PASS_COUNT. */
enum pass cell_pass(const struct cell *, const char *metric);

/* "time" or "instructions". */
const char *cost_metric(const struct run *);

/* Whether any strategy of the case has a figure for the metric. */
bool case_has(const struct run_case *, const char *metric);

/* Whether the baseline has a figure for the metric, so that the others can have ratios. */
bool has_ratios(const struct run_case *, const char *metric);

/* The same strategy in the same case on that compiler, if the two ran in the same rounds. */
const struct cell *cell_on(const struct cell *, const char *ocaml);

/* Why a cell has no figure: "failed", "timeout", "stopped", "skipped", "not run" or "not
 * measured". */
const char *cell_absence(const struct cell *);

/* Half the width of the case's widest interval of a ratio, over that ratio. INFINITY while one has
 * too few rounds for an interval; 0 if the case has no ratio that more rounds could narrow. */
double widest_interval(const struct run *, const struct run_case *);

#endif
