/* What a strategy says about itself: its limits, its counters and a census of its memory.
 * Every function but boxroot_describe needs the runtime lock. */
#ifndef BOXROOT_STATS_H
#define BOXROOT_STATS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each limit is NULL, or the reason why the strategy cannot keep that part of the contract. */
struct boxroot_description {
  const char *name;
  const char *major_scan; /* "eager", "incremental", or "runtime" where the runtime scans */
  const char *single_threaded;
  const char *aborts_without_memory;
  const char *keeps_memory;
};

const struct boxroot_description *boxroot_describe(void);

/* X(name, unit, how two combine, which builds measure it).
 * SUM adds up. MAX keeps the greater, also on removal. LEVEL is a figure of the whole process.
 * ALWAYS is in every build. DETAIL costs time on a fast path or reads a clock, so only the `stats`
 * variant has it. Counters are only ever added at the end.
 * Slots scanned are those that the strategy's own scans read, which leaves out mirrors. young_hits
 * are the young values that minor scans found, and ring_operations the moves of a pool between
 * lists. A chunk is the memory that pools are cut from. */
#define BOXROOT_COUNTERS(X)                                                                        \
  X(minor_scans, "count", SUM, ALWAYS)                                                             \
  X(major_scans, "count", SUM, ALWAYS)                                                             \
  X(creates, "count", SUM, DETAIL)                                                                 \
  X(deletes, "count", SUM, DETAIL)                                                                 \
  X(modifies, "count", SUM, DETAIL)                                                                \
  X(deferred_deletes, "count", SUM, ALWAYS)                                                        \
  X(minor_slots_scanned, "count", SUM, ALWAYS)                                                     \
  X(major_slots_scanned, "count", SUM, ALWAYS)                                                     \
  X(young_hits, "count", SUM, ALWAYS)                                                              \
  X(minor_scan_time, "ns", SUM, DETAIL)                                                            \
  X(major_scan_time, "ns", SUM, DETAIL)                                                            \
  X(minor_scan_peak, "ns", MAX, DETAIL)                                                            \
  X(major_scan_peak, "ns", MAX, DETAIL)                                                            \
  X(ring_operations, "count", SUM, ALWAYS)                                                         \
  X(pools_allocated, "count", LEVEL, ALWAYS)                                                       \
  X(pools_freed, "count", LEVEL, ALWAYS)                                                           \
  X(pools_live, "count", LEVEL, ALWAYS)                                                            \
  X(pools_peak, "count", LEVEL, ALWAYS)                                                            \
  X(chunks_allocated, "count", LEVEL, ALWAYS)                                                      \
  X(chunks_freed, "count", LEVEL, ALWAYS)                                                          \
  X(chunks_live, "count", LEVEL, ALWAYS)                                                           \
  X(chunks_peak, "count", LEVEL, ALWAYS)

/* The value of a counter that this build or this strategy does not measure. */
#define BOXROOT_NOT_MEASURED UINT64_MAX

struct boxroot_stats {
#define BOXROOT_FIELD(name, unit, combine, builds) uint64_t name;
  BOXROOT_COUNTERS(BOXROOT_FIELD)
#undef BOXROOT_FIELD
};

/* The caller's live figures, plus the sample that each other domain published at the last
 * collection, plus all that ended domains counted. Scans are counted once a collection; the major
 * ones include compactions. deferred_deletes counts a delete when its slot is reclaimed. */
void boxroot_stats_total(struct boxroot_stats *total);

/* The calling domain's own counts. LEVEL counters are not measured here. */
void boxroot_stats_domain(struct boxroot_stats *stats);

void boxroot_stats_add(struct boxroot_stats *total, const struct boxroot_stats *part);
void boxroot_stats_remove(struct boxroot_stats *total, const struct boxroot_stats *part);

enum { BOXROOT_CENSUS_CLASSES = 4, BOXROOT_OCCUPANCY_BINS = 10 };

/* One class of pool, such as "young". A strategy without pools counts each node as a pool of one
 * slot. Occupancy is live_slots / slots. */
struct boxroot_census_class {
  const char *name; /* NULL: this class and those after it are unused */
  uint64_t current_pools, partial_pools, full_pools, empty_pools; /* each pool is in one of them */
  uint64_t live_slots, slots, bytes;
  uint64_t occupancy[BOXROOT_OCCUPANCY_BINS]; /* pools by tenths; a full one is in the last */
};

struct boxroot_census {
  bool exact;
  uint64_t live_slots;
  uint64_t bytes;        /* of all classes: the memory that has been touched */
  uint64_t bytes_mapped; /* the same, plus address space reserved for pools to come */
  uint64_t rooted_words; /* of the blocks that roots point to, headers included, once a root */
  struct boxroot_census_class classes[BOXROOT_CENSUS_CLASSES];
};

enum boxroot_census_form {
  /* Safe while other domains run: their part is as of the last major cycle that began with more
   * than one domain, and roots whose deletion was deferred still count as live. */
  BOXROOT_CENSUS_APPROXIMATE,
  /* Stops every domain. May run a collection, so the caller's values must be rooted. */
  BOXROOT_CENSUS_EXACT,
  /* Exact, and reads each rooted block's header. Other forms leave rooted_words not measured, as
   * does a strategy whose major_scan is "runtime". */
  BOXROOT_CENSUS_WITH_WORDS,
};

void boxroot_census_take(struct boxroot_census *census, enum boxroot_census_form form);

#ifdef __cplusplus
}
#endif

#endif
