/* Heating and cooling cards. */
#include "mirrors.h"

/* After its number of free slots has changed. */
RBX_NOINLINE void rbx_cardroot_settle(struct store *store, struct pool *pool) {
  uint32_t least_for_roomy = pool->ring == CROWDED ? ROOM : 1;
  enum ring ring = pool->cold_free == POOL_SLOTS        ? EMPTY
                   : pool->cold_free >= least_for_roomy ? ROOMY
                                                        : CROWDED;
  if (ring != pool->ring) {
    pool->ring = ring;
    rbx_pool_move(&store->base, &pool->base, &store->rings[ring]);
  }
  mark_stale(store, pool);
  pool->settle_at = ring == CROWDED ? ROOM : POOL_SLOTS;
}

RBX_IGNORES_POISON static void list_empty_card(struct store *store, value *card) {
#pragma GCC unroll 32
  for (size_t i = 0; i < CARD_WORDS; i++)
    card[i] = rbx_link_to(&card[i + 1]);
  card[CARD_WORDS - 1] = store->hot_free;
  store->hot_free = rbx_link_to(card);
}

/* So that they are taken in the order of their addresses. */
static void list_slots(struct store *store, value *card, uint64_t slots) {
  value rest = store->hot_free, *last = &store->hot_free;
  RBX_FOR_EACH_BIT (i, slots) {
    rbx_poke(last, rbx_link_to(&card[i]));
    last = &card[i];
  }
  rbx_poke(last, rest);
}

/* For a cold card with a free slot, while there is a place for it among the hot ones. */
static void heat(struct store *store, struct pool *pool, size_t index) {
  if (CARDROOT_INCREMENTAL && (pool->is_sparse || (!has_mirror(pool) && !is_waiting(pool))))
    rbx_cardroot_expect_roots(store, pool);
  value *card = card_at(pool, index);
  uint64_t slots = pool->free[index];
  if (slots == all_slots)
    list_empty_card(store, card);
  else
    list_slots(store, card, slots);
  store->hot[store->hot_cards++] = card;
  set_add(&pool->hot, index);
  set_remove(&pool->with_room, index);
  pool->free[index] = 0;
  pool->cold_free -= count_of(slots);
  if (pool->ring == EMPTY || pool->cold_free == 0)
    rbx_cardroot_settle(store, pool);
}

/* From the pool that gained room last, whose cards are the likeliest to be in the cache. */
RBX_NOINLINE bool rbx_cardroot_refill(struct store *store) {
  struct rbx_ring *ring = &store->rings[rbx_ring_is_empty(&store->rings[ROOMY]) ? EMPTY : ROOMY];
  if (!store->base.open || rbx_ring_is_empty(ring))
    return false;
  if (store->hot_cards == MAX_HOT_CARDS) {
    rbx_cardroot_cool(store, true);
    rbx_cardroot_make_mirrors(store, 2 * MAX_HOT_CARDS / POOL_CARDS + 1);
  }
  struct pool *pool = rbx_pool_of(ring->next);
  struct card_set with_room = pool->with_room;
  heat(store, pool, set_take(&with_room));
  return true;
}

/* Makes every card cold, and empties the log. Only dirty cards then hold young values. */
void rbx_cardroot_cool(struct store *store, bool may_be_young) {
  for (size_t i = 0; may_be_young && i < store->logged; i++)
    mark_dirty(store, rbx_pool_of(store->log[i]), index_of(store->log[i]));
  store->logged = 0;
  for (size_t i = 0; i < store->hot_cards; i++) {
    value *card = store->hot[i];
    struct pool *pool = rbx_pool_of(card);
    if (may_be_young && rbx_cardroot_holds_young(card))
      mark_dirty(store, pool, index_of(card));
    set_remove(&pool->hot, index_of(card));
    set_add(&pool->written, index_of(card));
    mark_stale(store, pool);
  }
  /* The list mostly runs through one card at a time. */
  for (value *slot = rbx_next_hot(&store->base); slot != NULL;) {
    const value *first = slot;
    uint64_t slots = 0;
    unsigned count = 0;
    do {
      slots |= bit_of(slot);
      count++;
      slot = rbx_follow(rbx_peek(slot));
    } while (rbx_in_one_card((uintptr_t)slot, (uintptr_t)first));
    free_cold(store, first, slots, count);
  }
  store->hot_free = RBX_END;
  store->hot_cards = 0;
}
