/* Chooses the range and the ticks of an axis from the values that it must show. */
#ifndef DRIVER_PRESENT_FIGURES_AXIS_H
#define DRIVER_PRESENT_FIGURES_AXIS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TICKS = 24 };

struct axis {
  const char *label;
  const char *unit; /* as for quantity(), or "percentile" for values of 1/(1 - p) */
  enum {
    SCALE_AUTO,   /* logarithmic if the values are positive and far apart */
    SCALE_LINEAR, /* from zero */
    SCALE_LOG,
  } scale;
  double limit; /* if not 0, the upper end, whatever the values */

  /* The rest is what axis_fit finds. */
  bool log;
  double min, max;
  size_t tick_count;
  struct tick {
    double place;
    const char *label;
  } ticks[MAX_TICKS];
};

/* The values are in order. `pixels` is the length of the axis, and `room` what a label needs. */
void axis_fit(struct axis *, const double *values, size_t count, double pixels, double room);

/* The same for a swept setting, which has its ticks at its values and need not start at zero. */
void axis_fit_setting(struct axis *, const double *values, size_t count, double pixels);

#endif
