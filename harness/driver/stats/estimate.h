#ifndef DRIVER_STATS_ESTIMATE_H
#define DRIVER_STATS_ESTIMATE_H

#include <math.h>
#include <stddef.h>

/* A figure from n rounds and its interval. Whatever is not known is NAN, so any comparison with it
 * is false. */
struct estimate {
  size_t n;
  double value, low, high;
};

#define NO_ESTIMATE ((struct estimate){0, NAN, NAN, NAN})

#endif
