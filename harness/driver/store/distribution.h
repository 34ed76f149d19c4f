/* A histogram at rest. It keeps only the buckets in use, since a run may hold many thousands. */
#ifndef DRIVER_STORE_DISTRIBUTION_H
#define DRIVER_STORE_DISTRIBUTION_H

#include "histogram/histogram.h"

struct distribution {
  const char *name;
  uint64_t count, sum, min, max;
  unsigned char *buckets; /* for each in use: its distance from the last, and its count */
  size_t size, room;
};

/* Returns false, changing nothing, if a total would overflow. */
bool distribution_add(struct distribution *, const struct histogram *);
void distribution_expand(const struct distribution *, struct histogram *);

/* A percentile is quoted only with this many samples beyond it. */
enum { SAMPLES_BEYOND_PERCENTILE = 10 };

/* NAN if too few samples lie beyond it. */
double quotable_percentile(const struct histogram *, double percent);

#endif
