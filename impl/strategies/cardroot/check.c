#include "mirrors.h"

#include "core/strategy.h"

struct totals {
  size_t pools, hot_cards, dirty_pools, stale, chained, mirror_words, waiting;
};

/* A card that has not changed has the same values as its row of a full mirror. */
static void check_row(const struct pool *pool, size_t index) {
  const value *card = card_at(pool, index), *row = row_for(pool, index);
  bool thinned = set_has(&pool->thinned, index);
  RBX_FOR_EACH_BIT (i, all_slots) {
    if (slots_to_read(pool, index) >> i & 1)
      RBX_CHECK(row[i] == (card[i] != 0 ? card[i] : Val_unit));
    else
      RBX_CHECK(thinned || row[i] == Val_unit);
  }
}

/* Returns the number of its free slots. */
static size_t check_cold_card(const struct store *store, const struct pool *pool, size_t index) {
  const value *card = card_at(pool, index);
  RBX_CHECK((pool->free[index] != 0) == set_has(&pool->with_room, index));
  if (store->logged == 0 && !set_has(&pool->dirty, index))
    RBX_FOR_EACH_BIT (i, slots_to_read(pool, index))
      RBX_CHECK(!rbx_is_young(rbx_peek(&card[i])));
  if (pool->mirror.words == FULL_MIRROR && !set_has(&pool->written, index))
    check_row(pool, index);
  return count_of(pool->free[index]);
}

static void check_mirror(const struct store *store, const struct pool *pool) {
  RBX_CHECK(rbx_mirror_is_sound(&store->chain, &pool->mirror));
  RBX_CHECK(pool->mirror.words == FULL_MIRROR ||
            (pool->is_sparse && slots_in_use(pool) + RBX_MIRROR_RESERVED <= pool->mirror.words));
  RBX_CHECK(pool->is_stale || (set_is_empty(pool->written) && set_is_empty(pool->thinned)));
}

static void check_pool(const struct store *store, const struct pool *pool, struct totals *totals) {
  size_t cold_free = 0;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    if (set_has(&pool->hot, index)) {
      RBX_CHECK(!set_has(&pool->with_room, index) && pool->free[index] == 0);
      RBX_CHECK(!pool->is_sparse);
      totals->hot_cards++;
    } else {
      cold_free += check_cold_card(store, pool, index);
    }
  }
  RBX_CHECK(cold_free == pool->cold_free && (pool->ring == EMPTY) == (cold_free == POOL_SLOTS));
  RBX_CHECK(pool->ring == CROWDED ? cold_free < ROOM : cold_free > 0);
  RBX_CHECK(pool->settle_at <= (pool->ring == CROWDED ? ROOM : POOL_SLOTS));
  RBX_CHECK(!CARDROOT_INCREMENTAL || pool->is_stale || pool->settle_at == 0);
  if (has_mirror(pool))
    check_mirror(store, pool);
  else
    RBX_CHECK(!CARDROOT_INCREMENTAL || pool->ring == EMPTY || is_waiting(pool));
  totals->pools++;
  totals->dirty_pools += !set_is_empty(pool->dirty);
  totals->stale += pool->is_stale;
  totals->chained += has_mirror(pool);
  totals->mirror_words += pool->mirror.words;
  totals->waiting += is_waiting(pool);
}

/* Each list has the pools that say they are on it. */
static void check_lists(const struct store *store, struct totals left) {
  for (const struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty)
    RBX_CHECK(!set_is_empty(pool->dirty) && left.dirty_pools-- > 0);
  for (const struct pool *pool = store->stale; pool != NULL; pool = pool->next_stale)
    RBX_CHECK(pool->is_stale && left.stale-- > 0);
  RBX_RING_FOR_EACH (link, &store->chain.mirrors)
    RBX_CHECK(has_mirror(rbx_pool_of(link)) && left.chained-- > 0);
  RBX_RING_FOR_EACH (link, &store->waiting)
    RBX_CHECK(left.waiting-- > 0);
  RBX_CHECK(left.dirty_pools + left.stale + left.chained + left.waiting == 0);
}

static void check_hot_cards(const struct store *store) {
  size_t listed = 0;
  for (size_t i = 0; i < store->hot_cards; i++)
    RBX_CHECK(is_hot(store->hot[i]));
  for (value link = store->hot_free; link != RBX_END; link = rbx_peek(rbx_follow(link)))
    RBX_CHECK(is_hot(rbx_follow(link)) && ++listed <= store->hot_cards * CARD_WORDS);
}

void rbx_strategy_check(struct rbx_store *base) {
  const struct store *store = (struct store *)base;
  struct totals totals = {0};
  for (enum ring ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      RBX_CHECK(pool->ring == ring && pool->owner == pool->base.owner);
      check_pool(store, pool, &totals);
    }
  }
  RBX_CHECK(totals.pools == store->pools && totals.waiting == store->waiting_pools);
  RBX_CHECK(totals.hot_cards == store->hot_cards && totals.mirror_words == store->chain.words);
  check_lists(store, totals);
  check_hot_cards(store);
  rbx_arena_check(&store->arena, totals.pools);
}
