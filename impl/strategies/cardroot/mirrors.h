/* Each mirror (mirror_chain.h) holds the values of one pool.
 * A pool that has roots and no mirror is waiting, and is scanned slot by slot. */
#ifndef CARDROOT_MIRRORS_H
#define CARDROOT_MIRRORS_H

#include "cardroot.h"

/* A full mirror has each slot's value at that slot's place. A smaller one, for a sparse pool, has
 * them packed. The first and last fields of either are kept for the link. */
enum { FULL_MIRROR = POOL_SLOTS + RBX_MIRROR_RESERVED };

static inline value *row_for(const struct pool *pool, size_t index) {
  return rbx_mirror_fields(&pool->mirror) + 1 + (index - FIRST_CARD) * CARD_WORDS;
}

static inline bool is_waiting(const struct pool *pool) {
  return !rbx_ring_is_empty(&pool->waiting);
}

/* Before a pool that is sparse, or has no mirror, takes more roots. Does not touch the heap. */
RBX_INTERNAL void rbx_cardroot_expect_roots(struct store *store, struct pool *pool);

/* Gives mirrors to at most this many of the pools that have waited longest. It allocates, so it is
 * for create and the minor scan alone. Only dirty cards may hold young values. */
RBX_INTERNAL void rbx_cardroot_make_mirrors(struct store *store, size_t limit);

/* As marking starts, with every card cold. Afterwards no empty pool is chained, waiting or stale.
 */
RBX_INTERNAL void rbx_cardroot_update_mirrors(struct store *store);

#endif
