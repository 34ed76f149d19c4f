/* A store holds the roots that one domain made. A strategy extends the struct with its pools or
 * lists.
 *
 * Who may touch a store:
 * - Its owner: any thread that holds the lock of the domain it belongs to. No atomics are needed.
 * - A scan, which runs on the owning domain. A visit may run a finaliser that deletes a root, even
 *   the one being visited, so a scan suspends the thread's ownership.
 * - Everyone else only defers: they leave the slot alone, since a collector may be about to write
 *   it, and push a note on `deferred`. The owner reclaims these before it asks for more memory and
 *   at each collection, at a cost that depends on the notes alone.
 *
 * When a domain ends, its store becomes an orphan, whole. The main domain, which outlives all
 * others, scans the orphans, and the next domain that needs a store adopts one. Stores are never
 * freed, so a pointer to one stays good. */
#ifndef RBX_STORE_H
#define RBX_STORE_H

#include <stdalign.h>
#include <stdatomic.h>

#include "boxroot_stats.h"
#include "core/thread.h"
#include "runtime/runtime.h"

#ifndef RBX_STATS
#define RBX_STATS 0
#endif

enum { RBX_CACHE_LINE = 64, RBX_COUNTER_COUNT = sizeof(struct boxroot_stats) / sizeof(uint64_t) };

struct rbx_deferred {
  struct rbx_deferred *next;
};

struct rbx_store {
  /* Any thread pushes; the owner takes the whole stack. */
  alignas(RBX_CACHE_LINE) struct rbx_deferred *_Atomic deferred;

  /* The owner's. */
  alignas(RBX_CACHE_LINE) bool open; /* false from teardown to the next setup */
  struct boxroot_stats counts;

  /* What the owner published for other domains. */
  _Atomic uint64_t counts_sample[RBX_COUNTER_COUNT];
  struct boxroot_census census_sample; /* under rbx_registry_lock */

  struct rbx_store *next, *next_orphan; /* under rbx_registry_lock */
};

RBX_INTERNAL struct rbx_store *const rbx_no_store;

static inline void rbx_thread_forget_store(void) {
  rbx_thread.store = rbx_no_store;
  rbx_thread.key = RBX_NO_KEY;
  rbx_thread.owned = rbx_no_store;
}

static inline void rbx_thread_suspend(void) {
  rbx_thread.suspensions++;
  rbx_thread_forget_store();
}

static inline void rbx_thread_resume(void) {
  if (rbx_thread.suspensions > 0)
    rbx_thread.suspensions--;
}

/* Any thread. */
static inline void rbx_store_defer(struct rbx_store *store, struct rbx_deferred *note) {
  note->next = atomic_load_explicit(&store->deferred, memory_order_relaxed);
  while (!atomic_compare_exchange_weak_explicit(&store->deferred, &note->next, note,
                                                memory_order_release, memory_order_relaxed)) {
  }
}

static inline bool rbx_store_has_deferred(struct rbx_store *store) {
  return atomic_load_explicit(&store->deferred, memory_order_relaxed) != NULL;
}

/* Deletes row[i] for each bit i of `slots`. */
typedef void rbx_row_deleter(struct rbx_store *store, value *row, uint64_t slots);

/* Owner. Carries out the deferred deletes. */
RBX_INTERNAL void rbx_store_reclaim(struct rbx_store *store);

/* Owner. Whether a fast path may ask for more memory, with no business for the slow path first. */
static inline bool rbx_store_may_grow(struct rbx_store *store) {
  return store->open && !rbx_store_has_deferred(store);
}

#endif
