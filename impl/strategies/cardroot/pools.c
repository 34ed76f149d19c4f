/* The pools of a store: making, releasing and counting them. */
#include "cardroot.h"

#include "core/census.h"
#include "core/strategy.h"
#include "runtime/platform.h"

struct pool *rbx_cardroot_new_pool(struct store *store) {
  struct pool *pool = rbx_arena_take(&store->arena);
  if (pool == NULL)
    return NULL;
  pool->owner = pool->base.owner;
  pool->hot = pool->with_room = pool->dirty = pool->written = pool->thinned = (struct card_set){0};
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    pool->free[index] = all_slots;
    set_add(&pool->with_room, index);
  }
  pool->cold_free = POOL_SLOTS;
  pool->settle_at = 0;
  pool->is_stale = pool->is_sparse = false;
  pool->mirror = (struct rbx_mirror){0};
  rbx_ring_init(&pool->waiting);
  pool->ring = EMPTY;
  rbx_pool_move(&store->base, &pool->base, &store->rings[EMPTY]);
  store->pools++;
  return pool;
}

/* Once no list but that ring holds them. */
void rbx_cardroot_release_empty_pools(struct store *store) {
  RBX_RING_FOR_EACH (link, &store->rings[EMPTY]) {
    rbx_arena_give(&store->arena, rbx_pool_of(link));
    store->pools--;
  }
  rbx_arena_trim(&store->arena);
}

static void forget_pools(struct store *store) {
  store->hot_free = RBX_END;
  store->hot_cards = store->pools = store->waiting_pools = 0;
  store->log = NULL;
  store->log_capacity = 0;
  store->dirty = store->stale = NULL;
  for (int ring = 0; ring < RINGS; ring++)
    rbx_ring_init(&store->rings[ring]);
  rbx_chain_init(&store->chain);
  rbx_ring_init(&store->waiting);
}

void rbx_strategy_init(struct rbx_store *base) {
  forget_pools((struct store *)base);
  rbx_arena_init(&((struct store *)base)->arena, base);
}

/* Later deletes find no hot card and no owner. The mirrors become garbage, once a marker that is
 * under way has finished them. */
void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  struct store *store = (struct store *)base;
  rbx_cardroot_cool(store, false);
  for (int ring = 0; ring < RINGS; ring++)
    RBX_RING_FOR_EACH (link, &store->rings[ring])
      ((struct pool *)rbx_pool_of(link))->owner = 0;
  store->has_abandoned_mirrors |= !rbx_chain_is_empty(&store->chain);
  if (store->log != NULL)
    rbx_unmap(store->log, LOG_ENTRIES * sizeof *store->log);
  rbx_arena_abandon(&store->arena, roots_left, false);
  forget_pools(store);
}

/* Hot cards keep no counts, so they are cooled first. A pool's bytes include its mirror's. */
void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  struct store *store = (struct store *)base;
  const struct pool *current = rbx_pool_of(rbx_follow(store->hot_free));
  rbx_cardroot_cool(store, true);
  for (int ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      rbx_census_add_pool(&census->classes[0], slots_in_use(pool), POOL_SLOTS,
                          RBX_POOL_SIZE + pool->mirror.words * sizeof(value), pool == current);
    }
  }
  rbx_arena_census(&store->arena, census, 1, POOL_SLOTS);
}
