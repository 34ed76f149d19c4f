/* boxroot: pools of slots with a free list inside each, after Munch-Maccagnoni and Scherer. */
#ifndef BOXROOT_POOL_H
#define BOXROOT_POOL_H

#include "core/arena.h"
#include "core/debug.h"

/* Chooses a young or an old pool by the value, at the price of a test in create. */
#ifndef CLASSIC
#define CLASSIC 0
#endif
/* Mallocs and frees a block for each root, to no purpose but to show what that costs. */
#ifndef BOXED
#define BOXED 0
#endif

/* Only young pools may point into the minor heap. A pool's ring says how full it was when last
 * looked at; it can only have become emptier, unless it is current. */
enum ring { YOUNG_AVAILABLE, YOUNG_FULL, OLD_LOW, OLD_AVAILABLE, OLD_FULL, RINGS };

/* A free slot holds the address of the next one, and the last holds NULL's stand-in, the pool's own
 * address. No value points into a pool, so any other word is a root. */
struct pool {
  struct rbx_pool base;
  value *free;
  uint32_t creates, deletes; /* modulo 2^32 */
  enum ring ring;
  value slots[];
};

enum {
  SLOTS = (RBX_POOL_SIZE - sizeof(struct pool)) / sizeof(value) / (BOXED ? 2 : 1),
  RECHECK_PERIOD = RBX_POOL_WORDS / 8,
};

/* The current pools stay in their rings. */
struct store {
  struct rbx_store base;
  struct pool *current_young, *current_old; /* or &no_pool */
  struct rbx_ring rings[RINGS];
  struct rbx_arena arena;
};

/* Always full. */
extern struct pool *const rbx_boxroot_no_pool;

static inline uint32_t live_roots(const struct pool *pool) { return pool->creates - pool->deletes; }

static inline bool is_full(const struct pool *pool) { return pool->free == (const value *)pool; }

static inline bool is_young(const struct pool *pool) { return pool->ring <= YOUNG_FULL; }

static inline bool is_free(const struct pool *pool, value word) {
  return ((uintptr_t)word & ~(uintptr_t)(RBX_POOL_SIZE - 2)) == (uintptr_t)pool;
}

/* Moves the pool to the ring for its class and occupancy. */
void rbx_boxroot_classify(struct store *store, struct pool *pool, bool young);

/* Every RECHECK_PERIOD deletions. */
void rbx_boxroot_recheck(struct store *store, struct pool *pool);

/* Makes a pool with room the current young or old one. False if memory is short. */
bool rbx_boxroot_refill(struct store *store, bool young);

#endif
