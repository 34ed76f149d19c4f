#ifndef DRIVER_ANALYSE_MEDIAN_H
#define DRIVER_ANALYSE_MEDIAN_H

#include "driver/analyse/estimate.h"

/* How often an interval may miss the truth. */
#define USUAL_RISK 0.05

/* With fewer rounds, even the least and the greatest enclose the median under 95% of the time. */
enum { ROUNDS_FOR_INTERVAL = 6 };

void sort_numbers(double *values, size_t count);

/* The median, and an interval that misses it with the chance `risk`. That comes from ranks alone,
 * so the noise may have any shape. Sorts the values. */
struct estimate median_estimate(double *values, size_t count, double risk);

/* The risk to take after `rounds`, where the `planned` rounds may be doubled again and again for as
 * long as the result is unclear. The risks of all those looks add up to USUAL_RISK. */
double risk_of_look(size_t rounds, size_t planned);

/* The median with that risk, of values in the order of their rounds. Where a few added rounds
 * cannot give so small a risk, as 7 cannot, the interval of the planned ones stands. */
struct estimate median_at_look(double *values, size_t count, size_t planned);

#endif
