/* Which ring a pool is in, and which pool is used next. */
#include "pool.h"

#include <stdlib.h>

#include "core/census.h"
#include "core/strategy.h"

static enum ring ring_for(const struct pool *pool, bool young) {
  if (young)
    return is_full(pool) ? YOUNG_FULL : YOUNG_AVAILABLE;
  return is_full(pool) ? OLD_FULL : live_roots(pool) <= SLOTS / 2 ? OLD_LOW : OLD_AVAILABLE;
}

void rbx_boxroot_classify(struct store *store, struct pool *pool, bool young) {
  pool->ring = ring_for(pool, young);
  rbx_pool_move(&store->base, &pool->base, &store->rings[pool->ring]);
}

RBX_NOINLINE void rbx_boxroot_recheck(struct store *store, struct pool *pool) {
  if (pool->ring != YOUNG_AVAILABLE && pool->ring != ring_for(pool, is_young(pool)))
    rbx_boxroot_classify(store, pool, is_young(pool));
}

static struct pool *new_pool(struct store *store) {
  struct pool *pool = rbx_arena_take(&store->arena);
  if (pool == NULL)
    return NULL;
#pragma GCC unroll 8
  for (size_t i = 0; i < SLOTS - 1; i++)
    pool->slots[i] = (value)&pool->slots[i + 1];
  pool->slots[SLOTS - 1] = (value)pool;
  pool->free = pool->slots;
  pool->creates = pool->deletes = 0;
  return pool;
}

/* The pool that has waited longest, and so has had the most time to empty. */
static struct pool *oldest(struct store *store, enum ring ring) {
  return rbx_ring_is_empty(&store->rings[ring]) ? NULL : rbx_pool_of(store->rings[ring].previous);
}

bool rbx_boxroot_refill(struct store *store, bool young) {
  struct pool **current = young ? &store->current_young : &store->current_old;
  if (*current != rbx_boxroot_no_pool)
    rbx_boxroot_classify(store, *current, young);
  *current = rbx_boxroot_no_pool;

  /* A pool that turns young is read whole at the next minor GC, so it must have room to repay that.
   */
  struct pool *pool = oldest(store, young ? YOUNG_AVAILABLE : OLD_AVAILABLE);
  if (pool == NULL)
    pool = oldest(store, OLD_LOW);
  if (pool == store->current_old)
    store->current_old = rbx_boxroot_no_pool;
  /* The current old pool may have filled up since it was classified. */
  if (pool != NULL && is_full(pool)) {
    rbx_boxroot_classify(store, pool, false);
    return rbx_boxroot_refill(store, young);
  }
  if (pool == NULL && (pool = new_pool(store)) == NULL)
    return false;
  rbx_boxroot_classify(store, pool, young);
  *current = pool;
  return true;
}

static void forget_pools(struct store *store) {
  store->current_young = store->current_old = rbx_boxroot_no_pool;
  for (int ring = 0; ring < RINGS; ring++)
    rbx_ring_init(&store->rings[ring]);
}

void rbx_strategy_init(struct rbx_store *base) {
  struct store *store = (struct store *)base;
  forget_pools(store);
  rbx_arena_init(&store->arena, base);
}

static void free_boxes(struct pool *pool) {
  for (size_t i = 0; i < SLOTS; i++)
    if (!is_free(pool, rbx_peek(&pool->slots[i])))
      free((void *)pool->slots[SLOTS + i]);
}

void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  struct store *store = (struct store *)base;
  for (int ring = 0; BOXED && ring < RINGS; ring++)
    RBX_RING_FOR_EACH (link, &store->rings[ring])
      free_boxes(rbx_pool_of(link));
  forget_pools(store);
  rbx_arena_abandon(&store->arena, roots_left, false);
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  enum { YOUNG, OLD, FREE, BOX_BYTES = BOXED ? 32 : 0 };
  struct store *store = (struct store *)base;
  for (int ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      rbx_census_add_pool(&census->classes[is_young(pool) ? YOUNG : OLD], live_roots(pool), SLOTS,
                          RBX_POOL_SIZE + live_roots(pool) * BOX_BYTES,
                          pool == store->current_young || pool == store->current_old);
    }
  }
  rbx_arena_census(&store->arena, census, FREE, SLOTS);
}
