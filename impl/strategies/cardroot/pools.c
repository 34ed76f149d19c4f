/* The pools of a store: making, releasing and counting them. */
#include "cardroot.h"

#include "core/census.h"
#include "core/strategy.h"

static void point(value *referrer, value block) {
  *referrer = block;
  if (Is_block(block))
    ((struct pool *)rbx_pool_of((void *)block))->referrer = referrer;
}

/* The pool is born marked, and goes at the head of the chain, which the marker has left behind. */
struct pool *rbx_cardroot_new_pool(struct store *store) {
  struct pool *pool = rbx_arena_take(&store->arena);
  if (pool == NULL)
    return NULL;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    value *card = card_at(pool, index);
#pragma GCC unroll 32
    for (size_t i = 0; i < CARD_WORDS; i++)
      card[i] = link_to(&card[i + 1]);
    uint16_t slots = (uint16_t)slots_in(card);
    *card = cold_word((struct cold){.count = slots, .first = 1, .last = slots});
  }
  pool->dirty = 0;
  pool->roomy = all_cards;
  pool->cold_free = POOL_SLOTS;
  pool->shaded = UINT64_MAX;
  pool->shaded_cycle = store->marking.cycle;
  pool->ring = EMPTY;
  rbx_pool_move(&store->base, &pool->base, &store->rings[EMPTY]);

  block_of(pool)[-1] = (value)rbx_marked_header(BLOCK_WORDS);
  point(next_block_field(pool), store->first_block);
  point(&store->first_block, (value)block_of(pool));
  store->pools++;
  return pool;
}

/* Only between two cycles, when the marker holds no pointer into a pool. */
void rbx_cardroot_release_empty_pools(struct store *store) {
  RBX_RING_FOR_EACH (link, &store->rings[EMPTY]) {
    struct pool *pool = rbx_pool_of(link);
    point(pool->referrer, *next_block_field(pool));
    rbx_arena_give(&store->arena, &pool->base);
    store->pools--;
  }
  rbx_arena_trim(&store->arena);
}

static void forget_pools(struct store *store) {
  store->hot_free = END;
  store->dirty = NULL;
  store->last_cold_delete = NULL;
  store->is_marking = false;
  store->first_block = Val_unit;
  store->pools = 0;
  for (int ring = 0; ring < RINGS; ring++)
    rbx_ring_init(&store->rings[ring]);
}

void rbx_strategy_init(struct rbx_store *base) {
  forget_pools((struct store *)base);
  rbx_arena_init(&((struct store *)base)->arena, base);
}

/* No minor GC will update these again, and the minor heap may move from under them. */
static void erase_young_values(const struct store *store) {
  for (const struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty)
    for (value *word = block_of(pool); word < next_block_field(pool); word++)
      if (rbx_is_young(rbx_peek(word)))
        rbx_poke(word, Val_unit);
}

/* A marker that is under way goes on through the pools as they are, and so keeps alive whatever the
 * program read from them. */
void rbx_strategy_abandon(struct rbx_store *base, bool roots_left) {
  struct store *store = (struct store *)base;
  rbx_cardroot_cool(store);
  if (store->is_marking)
    erase_young_values(store);
  rbx_arena_abandon(&store->arena, roots_left, store->is_marking);
  forget_pools(store);
}

/* Hot cards keep no counts, so they are cooled first. */
void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  struct store *store = (struct store *)base;
  const struct pool *current = rbx_pool_of(slot_at(store->hot_free));
  rbx_cardroot_cool(store);
  for (int ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      rbx_census_add_pool(&census->classes[0], POOL_SLOTS - pool->cold_free, POOL_SLOTS,
                          RBX_POOL_SIZE, pool == current);
    }
  }
  rbx_arena_census(&store->arena, census, 1, POOL_SLOTS);
}
