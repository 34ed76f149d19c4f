/* Heating and cooling cards, and operations on cold ones. */
#include "cardroot.h"

/* Puts the pool in the ring that its counts call for. */
static inline void settle(struct store *store, struct pool *pool) {
  enum ring ring = pool->cold_free == POOL_SLOTS ? EMPTY : pool->roomy != 0 ? ROOMY : CROWDED;
  if (ring != pool->ring) {
    pool->ring = ring;
    rbx_pool_move(&store->base, &pool->base, &store->rings[ring]);
  }
}

/* Whether the card may hold a value that was there when the cycle began, and is not yet marked. */
static inline bool needs_barrier(struct store *store, struct pool *pool, const value *card) {
  if (!INCREMENTAL || RBX_LIKELY(!store->is_marking))
    return false;
  if (rbx_marking_is_over(store->marking))
    return store->is_marking = false;
  if (pool->shaded_cycle != store->marking.cycle) {
    pool->shaded_cycle = store->marking.cycle;
    pool->shaded = 0;
  }
  return (pool->shaded & bit_of(card)) == 0;
}

RBX_NOINLINE static void shade_card(const value *card) {
  const value *end = card + 1 + slots_in(card);
  for (const value *slot = card + 1; slot < end; slot++) {
    value word = rbx_peek(slot);
    if (Is_block(word))
      rbx_shade(word);
  }
}

static void heat(struct store *store, value *card) {
  struct pool *pool = rbx_pool_of(card);
  struct cold cold = cold_of(card);
  if (needs_barrier(store, pool, card)) {
    if (cold.count < slots_in(card))
      shade_card(card);
    pool->shaded |= bit_of(card);
  }
  mark_dirty(store, pool, bit_of(card));
  *card = (value)rbx_key_of(&store->base);
  store->hot_cards++;
  if (cold.count == 0)
    return;
  rbx_poke(&card[cold.last], store->hot_free);
  store->hot_free = link_to(&card[cold.first]);
  pool->cold_free -= cold.count;
  pool->roomy &= ~bit_of(card);
  settle(store, pool);
}

/* Adds linked free slots to the list of their cold card. */
static inline void free_cold(struct store *store, value *first, value *last, unsigned count) {
  value *card = card_of(first);
  struct pool *pool = rbx_pool_of(card);
  struct cold cold = cold_of(card);
  rbx_poke(last, link_to(&card[cold.first]));
  if (cold.count == 0)
    cold.last = (uint16_t)(last - card);
  cold.first = (uint16_t)(first - card);
  cold.count += count;
  *card = cold_word(cold);
  pool->cold_free += count;
  if (cold.count >= ROOM) {
    pool->roomy |= bit_of(card);
    settle(store, pool);
  }
}

/* From the pool that gained room last, whose cards are the likeliest to be in the cache. */
RBX_NOINLINE bool rbx_cardroot_refill(struct store *store) {
  struct rbx_ring *ring = &store->rings[rbx_ring_is_empty(&store->rings[ROOMY]) ? EMPTY : ROOMY];
  if (!store->base.open || rbx_ring_is_empty(ring))
    return false;
  struct pool *pool = rbx_pool_of(ring->next);
  heat(store, card_at(pool, (size_t)__builtin_ctzll(pool->roomy)));
  return true;
}

/* Two deletes in a row from one card suggest that more will follow. */
RBX_NOINLINE void rbx_cardroot_delete_cold(struct store *store, value *slot) {
  value *card = card_of(slot);
  if (CARDROOT_HOT_DELETES && card == store->last_cold_delete) {
    heat(store, card);
    free_hot(store, slot);
    return;
  }
  store->last_cold_delete = card;
  if (needs_barrier(store, rbx_pool_of(card), card))
    rbx_shade(rbx_peek(slot));
  free_cold(store, slot, slot, 1);
}

RBX_NOINLINE void rbx_cardroot_modify_cold(struct store *store, value *slot, value v) {
  struct pool *pool = rbx_pool_of(slot);
  if (needs_barrier(store, pool, slot))
    rbx_shade(*slot);
  if (rbx_is_young(v))
    mark_dirty(store, pool, bit_of(slot));
  *slot = v;
}

/* Makes every card cold; those that were hot stay dirty. */
void rbx_cardroot_cool(struct store *store) {
  if (store->hot_cards == 0)
    return;
  rbx_key key = rbx_key_of(&store->base);
  for (struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty) {
    RBX_FOR_EACH_BIT (index, pool->dirty) {
      if (is_hot(key, card_at(pool, index)))
        *card_at(pool, index) = cold_word((struct cold){0});
    }
  }
  /* The list mostly runs through one card at a time, and such a run moves as it is. */
  for (value link = store->hot_free; link != END;) {
    value *first = slot_at(link), *last, start = (value)card_of(first);
    unsigned count = 0;
    do {
      last = slot_at(link);
      link = rbx_peek(last);
      count++;
    } while ((link & -(value)CARD_SIZE) == start);
    free_cold(store, first, last, count);
  }
  store->hot_free = END;
  store->hot_cards = 0;
  store->last_cold_delete = NULL;
}
