/* Each store counts privately, and publishes a sample at each scan. */
#ifndef RBX_COUNTERS_H
#define RBX_COUNTERS_H

#include "core/store.h"

#define RBX_COUNT_DETAIL(store, counter) ((void)(RBX_STATS && ++(store)->counts.counter))

/* Any thread that has no store at hand, though it may hold a domain's lock. */
RBX_INTERNAL void rbx_count_storeless_delete(void);

/* Any thread; `store` is its own, or NULL. */
static inline void rbx_count_delete(struct rbx_store *store) {
  if (store != NULL)
    RBX_COUNT_DETAIL(store, deletes);
  else if (RBX_STATS)
    rbx_count_storeless_delete();
}

/* From the main domain's scan. */
RBX_INTERNAL void rbx_count_collection(enum rbx_scan_kind kind);

/* A number of things that all domains allocate and free. */
struct rbx_level {
  _Atomic uint64_t allocated, live, peak;
};

RBX_INTERNAL struct rbx_level rbx_pool_level, rbx_chunk_level;
RBX_INTERNAL void rbx_level_raise(struct rbx_level *level);
RBX_INTERNAL void rbx_level_lower(struct rbx_level *level, uint64_t count);

/* Owner. */
RBX_INTERNAL void rbx_counters_publish(struct rbx_store *store);

/* Under the registry's lock, as a store changes hands: moves its counts to those of the past. */
RBX_INTERNAL void rbx_counters_retire(struct rbx_store *store);

/* The same for what a domain counted outside its store, as it ends. */
RBX_INTERNAL void rbx_counters_retire_domain(int domain);

#endif
