#ifndef DRIVER_ANALYSE_ESTIMATE_H
#define DRIVER_ANALYSE_ESTIMATE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* A figure from n rounds and its interval. Whatever is not known is NAN, so any comparison with it
 * is false. A program that was stopped gives only a bound: "more than `value`" has an infinite
 * `high`, and "less than `value`" an infinite `low`. */
struct estimate {
  size_t n;
  double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){0, NAN, NAN, NAN})

static inline struct estimate exactly(double x) { return (struct estimate){1, x, NAN, NAN}; }
static inline double half_width(struct estimate e) { return (e.high - e.low) / 2 / e.value; }
static inline bool is_bound(struct estimate e) { return isinf(e.low) || isinf(e.high); }
static inline bool has_interval(struct estimate e) { return isfinite(e.low) && isfinite(e.high); }

#endif
