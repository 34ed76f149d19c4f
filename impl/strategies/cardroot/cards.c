/* Heating and cooling cards, and operations on cold ones. */
#include "mirrors.h"

/* After its number of free slots has changed. */
RBX_NOINLINE static void settle(struct store *store, struct pool *pool) {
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

/* Without a call to the C library, which the baseline of x86-64 would need. */
static inline unsigned count_of(uint64_t slots) {
  slots -= slots >> 1 & 0x5555555555555555;
  slots = (slots & 0x3333333333333333) + (slots >> 2 & 0x3333333333333333);
  return (unsigned)(((slots + (slots >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* No branch here depends on the card's first word, which is often still on its way from memory. */
static inline void free_cold(struct store *store, value *card, uint64_t slots, unsigned count) {
  struct pool *pool = rbx_pool_of(card);
  *card |= (value)slots;
  set_add(&pool->with_room, index_of(card));
  set_add(&pool->thinned, index_of(card));
  pool->cold_free += count;
  if (RBX_UNLIKELY(pool->cold_free >= pool->settle_at))
    settle(store, pool);
}

void rbx_cardroot_free_cold(struct store *store, value *card, uint64_t slots) {
  free_cold(store, card, slots, count_of(slots));
}

RBX_IGNORES_POISON static void list_empty_card(struct store *store, value *card) {
#pragma GCC unroll 32
  for (size_t i = 0; i < CARD_WORDS; i++)
    card[i] = rbx_link_to(&card[i + 1]);
  card[CARD_WORDS - 1] = store->hot_free;
  store->hot_free = rbx_link_to(&card[1]);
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
static void heat(struct store *store, value *card) {
  struct pool *pool = rbx_pool_of(card);
  if (CARDROOT_INCREMENTAL && (pool->is_sparse || (!has_mirror(pool) && !is_waiting(pool))))
    rbx_cardroot_expect_roots(store, pool);
  uint64_t slots = (uint64_t)*card;
  if (slots == all_slots)
    list_empty_card(store, card);
  else
    list_slots(store, card, slots);
  *card = (value)rbx_key_of(&store->base);
  store->hot[store->hot_cards++] = card;
  set_remove(&pool->with_room, index_of(card));
  pool->cold_free -= count_of(slots);
  pool->has_hot_cards = true;
  if (pool->ring == EMPTY || pool->cold_free == 0)
    settle(store, pool);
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
  heat(store, card_at(pool, set_take(&with_room)));
  return true;
}

/* Two deletes in a row from a full card suggest that the rest of it will follow. */
RBX_NOINLINE void rbx_cardroot_delete_cold(struct store *store, value *slot) {
  value *card = rbx_card_of(slot);
  if (CARDROOT_HOT_DELETES && card == store->last_cold_delete && count_of((uint64_t)*card) == 1 &&
      store->hot_cards < MAX_HOT_CARDS) {
    heat(store, card);
    rbx_free_hot(&store->base, slot);
    return;
  }
  store->last_cold_delete = card;
  free_cold(store, card, bit_of(slot), 1);
}

RBX_NOINLINE void rbx_cardroot_modify_cold(struct store *store, value *slot, value v) {
  struct pool *pool = rbx_pool_of(slot);
  __builtin_prefetch(slot); /* a store that misses would hold up all those behind it */
  if (rbx_is_young(v))
    mark_dirty(store, pool, index_of(slot));
  set_add(&pool->written, index_of(slot));
  mark_stale(store, pool);
  *slot = v;
}

/* Makes every card cold. */
void rbx_cardroot_cool(struct store *store, bool may_be_young) {
  for (size_t i = 0; i < store->hot_cards; i++) {
    value *card = store->hot[i];
    struct pool *pool = rbx_pool_of(card);
    *card = 0;
    pool->has_hot_cards = false;
    if (may_be_young && rbx_cardroot_holds_young(card))
      mark_dirty(store, pool, index_of(card));
    set_add(&pool->written, index_of(card));
    mark_stale(store, pool);
  }
  /* The list mostly runs through one card at a time. */
  for (value link = store->hot_free; link != RBX_END;) {
    value *card = rbx_card_of(rbx_follow(link));
    uint64_t slots = 0;
    unsigned count = 0;
    do {
      slots |= bit_of(rbx_follow(link));
      count++;
      link = rbx_peek(rbx_follow(link));
    } while (rbx_card_of(rbx_follow(link)) == card);
    free_cold(store, card, slots, count);
  }
  store->hot_free = RBX_END;
  store->hot_cards = 0;
  store->last_cold_delete = NULL;
}
