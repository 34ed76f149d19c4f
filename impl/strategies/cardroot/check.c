#include "cardroot.h"

#include "core/strategy.h"

/* Returns the number of its free slots. */
static unsigned check_cold_card(const struct pool *pool, const value *card) {
  struct cold cold = cold_of(card);
  RBX_CHECK(*card == cold_word(cold) && cold.count <= slots_in(card));
  RBX_CHECK((cold.count >= ROOM) == ((pool->roomy & bit_of(card)) != 0));
  const value *slot = &card[cold.first];
  for (unsigned left = cold.count; left > 0; left--) {
    RBX_CHECK(slot > card && slot <= card + slots_in(card) && Is_long(rbx_peek(slot)));
    RBX_CHECK((left == 1) == (slot == &card[cold.last]));
    slot = slot_at(rbx_peek(slot));
  }
  return cold.count;
}

/* Returns the number of its hot cards. */
static size_t check_pool(const struct store *store, const struct pool *pool) {
  size_t hot_cards = 0, cold_free = 0;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    const value *card = card_at(pool, index);
    bool dirty = (pool->dirty & bit_of(card)) != 0;
    if (is_hot(rbx_key_of(&store->base), card)) {
      RBX_CHECK(dirty && (pool->roomy & bit_of(card)) == 0);
      hot_cards++;
    } else {
      cold_free += check_cold_card(pool, card);
    }
    for (size_t i = 1; i <= slots_in(card); i++)
      RBX_CHECK(rbx_peek(&card[i]) != 0 && (dirty || !rbx_is_young(rbx_peek(&card[i]))));
  }
  RBX_CHECK(cold_free == pool->cold_free);
  RBX_CHECK(pool->ring == (cold_free == POOL_SLOTS ? EMPTY : pool->roomy != 0 ? ROOMY : CROWDED));
  RBX_CHECK(*pool->referrer == (value)block_of(pool));
  return hot_cards;
}

void rbx_strategy_check(struct rbx_store *base) {
  const struct store *store = (struct store *)base;
  size_t pools = 0, hot_cards = 0, dirty_pools = 0, chained = 0, hot_free = 0;
  for (enum ring ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      RBX_CHECK(pool->ring == ring);
      hot_cards += check_pool(store, pool);
      dirty_pools += pool->dirty != 0;
      pools++;
    }
  }
  for (const struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty)
    RBX_CHECK(pool->dirty != 0 && dirty_pools-- > 0);
  for (value block = store->first_block; Is_block(block);
       block = *next_block_field(rbx_pool_of((void *)block)))
    RBX_CHECK(++chained <= pools);
  for (value link = store->hot_free; link != END; link = rbx_peek(slot_at(link)))
    RBX_CHECK(is_hot(rbx_key_of(base), card_of(slot_at(link))) &&
              ++hot_free < hot_cards * CARD_WORDS);
  RBX_CHECK(pools == store->pools && chained == pools);
  RBX_CHECK(hot_cards == store->hot_cards && dirty_pools == 0);
  rbx_arena_check(&store->arena, pools);
}
