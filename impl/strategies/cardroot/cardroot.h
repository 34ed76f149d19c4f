/* cardroot: pools divided into cards, with mirrors that the major GC marks incrementally.
 * docs/strategies.md has the design and the argument that it is safe.
 *
 * A card is hot or cold, as its first word says. Every minor GC reads the hot cards, so their slots
 * can be taken, overwritten and freed with no bookkeeping; their free slots are on one list for the
 * whole store. A cold card has a bit for each free slot, whose contents mean nothing, and each
 * operation on it does its own accounts. */
#ifndef CARDROOT_H
#define CARDROOT_H

#include "card_set.h"
#include "core/arena.h"
#include "core/debug.h"
#include "core/mirror_chain.h"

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

  /* All that a cold delete or modify needs, in one cache line. */
  alignas(RBX_CACHE_LINE) rbx_key owner; /* as in `base` */
  struct card_set with_room;             /* cold cards that have a free slot */
  struct card_set dirty;   /* cards that may point into the minor heap, besides the hot ones */
  struct card_set written; /* cards that may hold a value that the mirror lacks, likewise */
  struct card_set thinned; /* cards that have lost a value that the mirror may hold */
  uint32_t cold_free;
  uint32_t settle_at; /* with fewer free slots, it is stale already and in the right ring */
  enum ring ring;
  bool has_hot_cards;
  bool is_stale;  /* on the store's list: it has changed since marking last started */
  bool is_sparse; /* so it was when marking last started, and no card has been heated since */

  struct pool *next_dirty, *next_stale;
  struct card_set unstable; /* cards with a value that the marker may replace in the mirror */
  struct rbx_mirror mirror;
  struct rbx_ring waiting; /* while it needs a new mirror; otherwise a ring of its own */
};

enum {
  FIRST_CARD = (sizeof(struct pool) - 1) / RBX_CARD_SIZE + 1,
  POOL_CARDS = CARDS - FIRST_CARD,
  POOL_SLOTS = POOL_CARDS * (CARD_WORDS - 1),
  ROOM = POOL_SLOTS / 4,
  /* These bound the work that deletes and modifies can leave to one minor GC. */
  MAX_HOT_CARDS = 1024,
  MAX_DIRTY_CARDS = 1024,
};

struct store {
  struct rbx_store base;
  value hot_free;
  const value *last_cold_delete; /* a card */
  size_t hot_cards, dirty_cards, pools, waiting_pools;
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
static const uint64_t all_slots = ~(uint64_t)1;

static inline uint64_t bit_of(const value *slot) {
  return (uint64_t)1 << rbx_word_index(slot) % CARD_WORDS;
}

/* The slots that hold a root or, in a hot card, a link. */
static inline uint64_t slots_to_read(const value *card) {
  return *card & 1 ? all_slots : all_slots & ~(uint64_t)*card;
}

/* With the free slots of hot cards. */
static inline size_t slots_in_use(const struct pool *pool) { return POOL_SLOTS - pool->cold_free; }

static inline bool has_mirror(const struct pool *pool) { return pool->mirror.words != 0; }

static inline void mark_dirty(struct store *store, struct pool *pool, size_t index) {
  if (set_is_empty(pool->dirty)) {
    pool->next_dirty = store->dirty;
    store->dirty = pool;
  }
  store->dirty_cards += !set_has(&pool->dirty, index);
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
RBX_INTERNAL void rbx_cardroot_delete_cold(struct store *store, value *slot);
RBX_INTERNAL void rbx_cardroot_free_cold(struct store *store, value *card, uint64_t slots);
RBX_INTERNAL void rbx_cardroot_modify_cold(struct store *store, value *slot, value v);
RBX_INTERNAL void rbx_cardroot_cool(struct store *store, bool may_be_young);

/* pools.c */
RBX_INTERNAL struct pool *rbx_cardroot_new_pool(struct store *store);
RBX_INTERNAL void rbx_cardroot_release_empty_pools(struct store *store);

/* minor_scan.c */
RBX_INTERNAL bool rbx_cardroot_holds_young(const value *card);
RBX_INTERNAL void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan);

#endif
