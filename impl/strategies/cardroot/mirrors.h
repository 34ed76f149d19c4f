/* A mirror is an ordinary array in the major heap that holds the values of one pool. The runtime
 * marks it in slices, in the pool's place. One field leads to the next mirror of the store's chain.
 *
 * A mirror is written when it is made and when marking starts, and at no other time. So the marker
 * always sees the roots as they were when it started, and no operation needs a barrier.
 *
 * A pool that has roots and no mirror is waiting, and is scanned slot by slot. */
#ifndef CARDROOT_MIRRORS_H
#define CARDROOT_MIRRORS_H

#include "cardroot.h"
#include "runtime/heap_array.h"

/* A full mirror has each slot's value at that slot's place. A smaller one, for a sparse pool, has
 * them packed. The first and last fields of either are kept for the link. */
enum { FULL_MIRROR = POOL_CARDS * CARD_WORDS + 1 };

static inline value *row_for(const struct pool *pool, size_t index) {
  return (value *)pool->mirror + (index - FIRST_CARD) * CARD_WORDS;
}

static inline value *link_of(const struct pool *pool) {
  return rbx_chain_field(pool->mirror, pool->mirror_words);
}

/* NULL for the ring's head. */
static inline struct pool *pool_in(const struct rbx_ring *ring, const struct rbx_ring *link) {
  return link != ring ? rbx_pool_of(link) : NULL;
}

static inline value mirror_after(const struct store *store, const struct rbx_ring *chained) {
  const struct pool *next = pool_in(&store->chain, chained->next);
  return next != NULL ? next->mirror : Val_unit;
}

static inline bool is_waiting(const struct pool *pool) {
  return !rbx_ring_is_empty(&pool->waiting);
}

/* Before a pool that is sparse, or has no mirror, takes more roots. Does not touch the heap. */
void rbx_cardroot_expect_roots(struct store *store, struct pool *pool);

/* Gives mirrors to at most this many of the pools that have waited longest. It allocates, so it is
 * for create and the minor scan alone. No hot card may hold a young value. */
void rbx_cardroot_make_mirrors(struct store *store, size_t limit);

/* As marking starts, with every card cold. Afterwards no empty pool is chained, waiting or stale.
 */
void rbx_cardroot_update_mirrors(struct store *store);

#endif
