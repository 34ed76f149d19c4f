#ifndef DRIVER_ANALYSE_CHANGE_H
#define DRIVER_ANALYSE_CHANGE_H

#include "driver/analyse/estimate.h"

/* The t that Student's variable exceeds in magnitude with this chance. */
double student_critical_value(double chance, size_t degrees_of_freedom);

/* The factor from one set of positive values to another: the ratio of their geometric means, with
 * Welch's interval. That is widened (Bonferroni) so that the intervals of `comparisons` such
 * changes all hold at once 95% of the time. No interval unless each set has two values. */
struct estimate change_estimate(const double *before, size_t before_count, const double *after,
                                size_t after_count, size_t comparisons);

#endif
