/* What a strategy supplies. The core does the rest: threads, domains, lifecycle and counters.
 * Every function here is called by the store's owner (store.h). The fast paths are in
 * entry_points.h, a template that one file of the strategy includes.
 *
 * A delete, a census and abandoning may come after the runtime has shut down (runtime.h). */
#ifndef RBX_STRATEGY_H
#define RBX_STRATEGY_H

#include "core/store.h"

struct rbx_strategy {
  struct boxroot_description description;
  const char *census_classes[BOXROOT_CENSUS_CLASSES];
  bool has_pools;
  /* When the runtime reads and writes slots itself, from any domain and outside our scan. */
  enum { RBX_VISITS_NEVER, RBX_VISITS_AT_MINOR, RBX_VISITS_ALWAYS } runtime_visits;
};

RBX_INTERNAL const struct rbx_strategy rbx_strategy;

/* Makes an empty store out of one whose strategy's part is zero. */
RBX_INTERNAL void rbx_strategy_init(struct rbx_store *store);

/* The slow path of create. Returns the slot, or NULL if memory is short. */
RBX_INTERNAL value *rbx_strategy_create(struct rbx_store *store, value v);

/* Visits the roots. Memory is given back at RBX_SCAN_MARK, and only then. */
RBX_INTERNAL void rbx_strategy_scan(struct rbx_store *store, const struct rbx_scan *scan);

/* Adds the store to the classes of the census, without walking its roots. */
RBX_INTERNAL void rbx_strategy_census(struct rbx_store *store, struct boxroot_census *census);

/* At teardown: leaves the store empty. Deleting the roots that are left, which the census has
 * just counted, must stay harmless. */
RBX_INTERNAL void rbx_strategy_abandon(struct rbx_store *store, uint64_t roots_left);

/* In the debug variant, around each scan: RBX_CHECKs every invariant. */
RBX_INTERNAL void rbx_strategy_check(struct rbx_store *store);

/* entry_points.h defines these for the core, from the strategy's inline functions. */
RBX_INTERNAL const size_t rbx_store_size;
RBX_INTERNAL value *rbx_strategy_try_create(struct rbx_store *store, value v);
RBX_INTERNAL bool rbx_strategy_try_modify(struct rbx_store *store, value *slot, value v);
RBX_INTERNAL void rbx_strategy_delete(struct rbx_store *store, value *slot);
RBX_INTERNAL void rbx_strategy_defer(value *slot); /* any thread */
RBX_INTERNAL void rbx_strategy_delete_or_defer(struct rbx_store *store, value *slot);
RBX_INTERNAL void rbx_strategy_reclaim(struct rbx_store *store, struct rbx_deferred *note);

#endif
