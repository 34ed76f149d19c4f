#include "pool.h"

#include <stdlib.h>

static struct pool no_pool = {.free = (value *)&no_pool};
struct pool *const rbx_boxroot_no_pool = &no_pool;
static struct store no_store = {.current_young = &no_pool, .current_old = &no_pool};

/* The second half of a BOXED pool holds the blocks. */
static inline void **box_of(value *slot) { return (void **)(slot + SLOTS); }

static inline bool wants_young_pool(value v) { return !CLASSIC || rbx_is_young(v); }

static inline value *try_create(struct store *store, value v) {
  struct pool *pool = wants_young_pool(v) ? store->current_young : store->current_old;
  value *slot = pool->free;
  if (RBX_UNLIKELY(is_full(pool)))
    return NULL;
  if (BOXED && (*box_of(slot) = malloc(sizeof(value))) == NULL)
    return NULL;
  pool->free = (value *)rbx_peek(slot);
  pool->creates++;
  rbx_poke(slot, v);
  if (slot == NULL)
    __builtin_unreachable();
  return slot;
}

static inline bool owns(rbx_key key, const value *slot) { return rbx_pool_is_owned(key, slot); }

static inline bool try_modify(struct store *store, value *slot, value v) {
  (void)store;
  if (!is_young(rbx_pool_of(slot)) && rbx_is_young(v))
    return false;
  *slot = v;
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  struct pool *pool = rbx_pool_of(slot);
  if (BOXED)
    free(*box_of(slot));
  rbx_poke(slot, (value)pool->free);
  pool->free = slot;
  if (RBX_UNLIKELY(++pool->deletes % RECHECK_PERIOD == 0))
    rbx_boxroot_recheck(store, pool);
}

#include "core/entry_points.h"

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  return rbx_boxroot_refill(store, wants_young_pool(v)) ? try_create(store, v) : NULL;
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME,
                    .major_scan = "eager",
                    .single_threaded = CHECKS_LOCK ? NULL : "it is built without thread checks"},
    .census_classes = {"young", "old", "free"},
    .has_pools = true,
};
