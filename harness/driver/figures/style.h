/* How each strategy looks, in every figure. */
#ifndef DRIVER_FIGURES_STYLE_H
#define DRIVER_FIGURES_STYLE_H

#include "driver/base/list.h"

/* Too many curves for one panel are split by family. */
enum family {
  FAMILY_BASELINE,
  FAMILY_NODES,
  FAMILY_POOLS,
  FAMILY_VARIANTS,
  FAMILY_NEW,
  FAMILY_COUNT
};
extern const char *const family_titles[FAMILY_COUNT];

struct style {
  unsigned colour; /* 0xRRGGBB */
  int marker;      /* gnuplot's point type */
  enum family family;
  int order; /* in keys and rows */
};

/* A strategy that is not ours takes its style from its name. `all` are the run's strategies: an
 * earlier one keeps a style that two would share. */
struct style style_of(const char *strategy, const struct list *all);

#endif
