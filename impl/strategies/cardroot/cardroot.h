/* cardroot: pools divided into cards, with mirrors that the major GC marks incrementally.
 * docs/strategies.md has the design and the argument that it is safe.
 *
 * A card is hot or cold. Every minor GC reads the hot cards, so their slots can be taken,
 * overwritten and freed with no bookkeeping; their free slots are on one list for the whole store.
 * The accounts of a cold card are in the pool's header, which is likelier to be in the cache, so a
 * delete does not touch the card. A cold slot that may hold a young value is in the store's log, or
 * else its card is dirty. */
#ifndef CARDROOT_H
#define CARDROOT_H

#include "card_set.h"
#include "core/arena.h"
#include "core/debug.h"
#include "mirror_chain.h"

/* Each is one idea, which 0 turns off. */
#ifndef CARDROOT_INCREMENTAL
#define CARDROOT_INCREMENTAL 1
#endif
#ifndef CARDROOT_CARDS
#define CARDROOT_CARDS 1
#endif
#ifndef CARDROOT_HOT_DELETES
#define CARDROOT_HOT_DELETES 1
#endif
#ifndef CARDROOT_VECTORS
#define CARDROOT_VECTORS 1
#endif
#ifndef CARDROOT_PREFETCH
#define CARDROOT_PREFETCH 1
#endif

/* A crowded pool turns roomy once it has ROOM free slots, and stays so until they are all used. */
enum ring { ROOMY, CROWDED, EMPTY, RINGS };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the rest of its card is unused anyway
struct pool {
  struct rbx_pool base;

  /* With one word of `free`, all that a cold delete or modify needs. It fills one cache line. */
  alignas(RBX_CACHE_LINE) rbx_key owner; /* as in `base` */
  struct card_set hot;
  struct card_set with_room; /* cold cards that have a free slot */
  struct card_set dirty;     /* cards that the next minor GC must read, besides the hot ones */
  struct card_set written;   /* cold cards that may hold a value that the mirror lacks */
  struct card_set thinned;   /* cards that have lost a value that the mirror may hold */
  uint32_t cold_free;
  uint32_t settle_at; /* with fewer free slots, it is stale already and in the right ring */
  enum ring ring;
  bool is_stale;  /* on the store's list: it has changed since marking last started */
  bool is_sparse; /* so it was when marking last started, and no card has been heated since */

  /* Each cold card's free slots, whose contents mean nothing. None for a hot card. */
  alignas(RBX_CACHE_LINE) uint64_t free[CARDS];

  struct pool *next_dirty, *next_stale;
  struct card_set unstable; /* cards with a value that the marker may replace in the mirror */
  struct rbx_mirror mirror;
  struct rbx_ring waiting; /* while it needs a new mirror; otherwise a ring of its own */
};

enum {
  FIRST_CARD = (sizeof(struct pool) - 1) / RBX_CARD_SIZE + 1,
  POOL_CARDS = CARDS - FIRST_CARD,
  POOL_SLOTS = POOL_CARDS * CARD_WORDS,
  ROOM = POOL_SLOTS / 4,
  /* Enough for all the values in a minor heap of the default size. Past either, cards get dirty. */
  MAX_HOT_CARDS = 2560,
  LOG_ENTRIES = 1 << 17,
};

struct store {
  struct rbx_store base;
  value hot_free;
  size_t hot_cards, pools, waiting_pools;
  value **log;                 /* cold slots that took a young value since the last minor GC */
  size_t logged, log_capacity; /* the capacity is 0 until the log is first needed */
  struct pool *dirty, *stale;
  bool has_abandoned_mirrors; /* since marking last started */
  struct rbx_ring rings[RINGS];
  struct rbx_mirror_chain chain;
  struct rbx_ring waiting; /* newest first */
  struct rbx_arena arena;
  value *hot[MAX_HOT_CARDS];
};
_Static_assert(offsetof(struct store, hot_free) == RBX_HOT_FREE_OFFSET, "update hot_cards.h");

static inline value *card_at(const struct pool *pool, size_t index) {
  return (value *)pool + index * CARD_WORDS;
}

/* A set of a card's slots has bit i for card[i]. */
static const uint64_t all_slots = ~(uint64_t)0;

static inline uint64_t bit_of(const value *slot) {
  return (uint64_t)1 << rbx_word_index(slot) % CARD_WORDS;
}

static inline bool is_hot(const value *slot) {
  const struct pool *pool = rbx_pool_of(slot);
  return set_has(&pool->hot, index_of(slot));
}

/* The slots that hold a root or, in a hot card, a link. */
static inline uint64_t slots_to_read(const struct pool *pool, size_t index) {
  return ~pool->free[index];
}

/* With the free slots of hot cards. */
static inline size_t slots_in_use(const struct pool *pool) { return POOL_SLOTS - pool->cold_free; }

static inline bool has_mirror(const struct pool *pool) { return pool->mirror.words != 0; }

static inline void mark_dirty(struct store *store, struct pool *pool, size_t index) {
  if (set_is_empty(pool->dirty)) {
    pool->next_dirty = store->dirty;
    store->dirty = pool;
  }
  set_add(&pool->dirty, index);
}

static inline void mark_stale(struct store *store, struct pool *pool) {
  if (CARDROOT_INCREMENTAL && !pool->is_stale) {
    pool->is_stale = true;
    pool->next_stale = store->stale;
    store->stale = pool;
  }
}

/* cards.c. Refilling is for an empty hot list, and fails if no pool has room. */
RBX_INTERNAL bool rbx_cardroot_refill(struct store *store);
RBX_INTERNAL void rbx_cardroot_cool(struct store *store, bool may_be_young);
RBX_INTERNAL void rbx_cardroot_settle(struct store *store, struct pool *pool);

/* Without a call to the C library, which the baseline of x86-64 would need. */
static inline unsigned count_of(uint64_t slots) {
  slots -= slots >> 1 & 0x5555555555555555;
  slots = (slots & 0x3333333333333333) + (slots >> 2 & 0x3333333333333333);
  return (unsigned)(((slots + (slots >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* Frees `count` slots of the cold card that `place` lies in. */
static inline void free_cold(struct store *store, const value *place, uint64_t slots,
                             unsigned count) {
  struct pool *pool = rbx_pool_of(place);
  size_t index = index_of(place);
  pool->free[index] |= slots;
  set_add(&pool->with_room, index);
  set_add(&pool->thinned, index);
  pool->cold_free += count;
  if (RBX_UNLIKELY(pool->cold_free >= pool->settle_at))
    rbx_cardroot_settle(store, pool);
}

/* pools.c */
RBX_INTERNAL struct pool *rbx_cardroot_new_pool(struct store *store);
RBX_INTERNAL void rbx_cardroot_release_empty_pools(struct store *store);

/* minor_scan.c */
RBX_INTERNAL bool rbx_cardroot_holds_young(const value *card);
RBX_INTERNAL void rbx_cardroot_remember_slowly(struct store *store, value *slot);
RBX_INTERNAL void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan);

#endif
