/* Words for numbers. Its strings are those of scratch.h. */
#ifndef DRIVER_RESULTS_WORDING_H
#define DRIVER_RESULTS_WORDING_H

#include "driver/base/text.h"
#include "driver/stats/estimate.h"

/* Three digits and a fitting unit: "1.25 ms", "16.4 MB", "22.1 M"; "" for NAN. `unit` is that of a
 * metric, or "share" for a ratio to show as a percentage. */
const char *quantity(double value, const char *unit);

/* The same without trailing zeros, for a round number: "1 ms". */
const char *round_quantity(double value, const char *unit);

/* "1.25 [1.19, 1.31]", as far as it is known. */
const char *estimate_text(struct estimate, const char *unit);

/* The same with as many decimals as a ratio needs to show on which side of 1 its interval lies. */
const char *ratio_text(struct estimate);

/* The same for time; counts of instructions deserve a third decimal and need no interval. */
const char *cost_ratio_text(struct estimate, const char *metric);

/* What a ratio of costs says: `more`, `less`, "no measurable difference" or "too few rounds". */
const char *ratio_reading(struct estimate, const char *more, const char *less);

#endif
