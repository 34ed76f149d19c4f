#ifndef DRIVER_STATS_MEDIAN_H
#define DRIVER_STATS_MEDIAN_H

#include "driver/stats/estimate.h"

/* With fewer rounds, even the least and the greatest enclose the median under 95% of the time. */
enum { ROUNDS_FOR_INTERVAL = 6 };

void sort_numbers(double *values, size_t count);

/* The median and its 95% interval, from ranks alone: the noise may have any shape. Sorts values. */
struct estimate median_estimate(double *values, size_t count);

#endif
