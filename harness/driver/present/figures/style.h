/* How each strategy looks, in every figure. */
#ifndef DRIVER_PRESENT_FIGURES_STYLE_H
#define DRIVER_PRESENT_FIGURES_STYLE_H

#include "driver/store/run.h"

struct style {
  unsigned colour;    /* 0xRRGGBB */
  int marker;         /* gnuplot's point type */
  const char *family; /* too many curves for one panel are split by it */
  long long order;    /* in keys and rows */
};

/* What the strategy's description leaves open comes from its name. Of two strategies in the run
 * that would then look alike, the earlier keeps the look. */
struct style style_of(const struct run *, const char *strategy);

#endif
