/* A histogram at rest, round by round. It keeps only the buckets in use, since a run may hold many
   thousands. */
#ifndef DRIVER_STORE_DISTRIBUTION_H
#define DRIVER_STORE_DISTRIBUTION_H

#include "histogram/histogram.h"

struct distribution {
  const char *name;
  uint64_t count, sum, min, max; /* of all rounds */
  struct packed {
    uint32_t round, host;
    uint64_t count, max;
    unsigned char *buckets; /* for each in use: its distance from the last, and its count */
    size_t size;
  } * rounds;
  size_t round_count;
};

/* The histogram is not empty. Returns false, changing nothing, if a total would overflow. */
bool distribution_add(struct distribution *, const struct histogram *, uint32_t round,
                      uint32_t host);

/* All rounds as one histogram. */
void distribution_total(const struct distribution *, struct histogram *);

/* As histogram_percentile would give it. */
uint64_t packed_percentile(const struct packed *, double percent);

/* A percentile below the maximum is quoted only with this many samples beyond it, in all rounds. */
enum { SAMPLES_BEYOND_PERCENTILE = 10 };
bool is_quotable(const struct distribution *, double percent);

#endif
