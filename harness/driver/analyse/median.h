#ifndef DRIVER_ANALYSE_MEDIAN_H
#define DRIVER_ANALYSE_MEDIAN_H

#include "driver/analyse/estimate.h"

/* How often an interval may miss the truth. */
#define USUAL_RISK 0.05

/* For times; any other figure needs 6, or even its least and greatest miss the median too often. */
enum { ROUNDS_FOR_INTERVAL = 3 };

void sort_numbers(double *values, size_t count);

/* The median, and an interval that misses it with the chance `risk`. That comes from ranks alone,
 * so the noise may have any shape. Sorts the values. */
struct estimate median_estimate(double *values, size_t count, double risk);

/* The same for times and their ratios, whose logarithms are nearly normal. So where the rounds are
 * too few for ranks to give that risk, the interval is Student's on the logarithms. */
struct estimate time_estimate(double *values, size_t count, double risk);

/* The risk to take after `rounds`, where the `planned` rounds may be doubled again and again for as
 * long as the result is unclear. The risks of all those looks add up to USUAL_RISK. */
double risk_of_look(size_t rounds, size_t planned);

#endif
