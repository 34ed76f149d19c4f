#include "cardroot.h"

static struct store no_store = {.hot_free = RBX_END};

/* The core's slow path would reclaim first. Waiting until the pools are full does that in batches,
 * and leaves the other threads' cache lines alone meanwhile. */
RBX_NOINLINE static value *refill_and_create(struct store *store, value v) {
  return rbx_cardroot_refill(store) ? rbx_take_hot(&store->base, rbx_next_hot(&store->base), v)
                                    : NULL;
}

static inline value *try_create(struct store *store, value v) {
  value *slot = rbx_next_hot(&store->base);
  return RBX_LIKELY(slot != NULL) ? rbx_take_hot(&store->base, slot, v)
                                  : refill_and_create(store, v);
}

#define HAS_SHORTCUT
static inline bool try_shortcut_delete(value *slot) {
  return CARDROOT_HOT_DELETES && rbx_try_free_hot(slot);
}

/* A row of deferred deletes is a card. */
static inline bool try_shortcut_delete_row(struct store *store, value *row, uint64_t slots) {
  RBX_FOR_EACH_BIT (i, slots)
    RBX_POISON(&row[i], sizeof(value));
  if (is_hot(row)) {
    RBX_FOR_EACH_BIT (i, slots)
      rbx_free_hot(&store->base, &row[i]);
  } else {
    free_cold(store, row, slots, count_of(slots));
  }
  return true;
}

static inline bool owns(rbx_key key, const value *slot) {
  return ((const struct pool *)rbx_pool_of(slot))->owner == key;
}

static inline bool try_modify(struct store *store, value *slot, value v) {
  struct pool *pool = rbx_pool_of(slot);
  __builtin_prefetch(slot); /* a store that misses would hold up all those behind it */
  *slot = v;
  if (is_hot(slot))
    return true;
  set_add(&pool->written, index_of(slot));
  mark_stale(store, pool);
  if (!rbx_is_young(v) || set_has(&pool->dirty, index_of(slot)))
    return true;
  if (RBX_LIKELY(store->logged < store->log_capacity))
    store->log[store->logged++] = slot;
  else
    rbx_cardroot_remember_slowly(store, slot);
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  if (is_hot(slot))
    rbx_free_hot(&store->base, slot);
  else
    free_cold(store, slot, bit_of(slot), 1);
}

#include "core/entry_points.h"

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  return rbx_cardroot_new_pool(store) != NULL ? refill_and_create(store, v) : NULL;
}

RBX_INTERNAL_DEFINITION const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = CARDROOT_INCREMENTAL ? "incremental" : "eager"},
    .census_classes = {"in use", "free"},
    .has_pools = true,
};
