/* cardroot: pools divided into cards, which the major GC marks incrementally.
 * docs/strategies/cardroot.md has the design and the argument that it is safe.
 *
 * Every word of a pool's cards is a value to the collector: a root, or else odd.
 *
 * A card is hot or cold, as its first word says. A hot card is dirty, so the next minor GC reads
 * it, and the deletion barrier has been run on all of it. Its slots can therefore be taken,
 * overwritten and freed with no bookkeeping, and its free slots are on one list for the whole
 * store. A cold card lists its own free slots, and each operation on it does its own accounts. */
#ifndef CARDROOT_H
#define CARDROOT_H

#include "core/arena.h"
#include "core/debug.h"
#include "core/links.h"
#include "runtime/marker.h"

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

enum { INCREMENTAL = CARDROOT_INCREMENTAL && RBX_MARKER_TAKES_BLOCKS };

/* A set of a pool's cards fits in a word. */
enum {
  CARD_WORDS = RBX_POOL_WORDS / 64 > 64 ? RBX_POOL_WORDS / 64 : 64,
  CARD_SIZE = CARD_WORDS * sizeof(value),
  CARDS = RBX_POOL_WORDS / CARD_WORDS,
};

enum ring { ROOMY, CROWDED, EMPTY, RINGS };

/* To the marker, the cards of a pool are one block, whose header is the word before them and whose
 * last field is the next pool's block. */
struct pool {
  struct rbx_pool base;
  /* From here on, a cache line that other threads do not read. */
  alignas(RBX_CACHE_LINE) uint64_t dirty; /* cards that may point into the minor heap */
  struct pool *next_dirty;
  uint64_t roomy; /* cold cards with at least ROOM free slots */
  uint32_t cold_free;
  enum ring ring;
  uint64_t shaded; /* cards that need no barrier, if shaded_cycle is the cycle being marked */
  uintptr_t shaded_cycle;
  value *referrer; /* the word that points to this pool's block */
};

enum {
  FIRST_CARD = (sizeof(struct pool) + sizeof(header_t) - 1) / CARD_SIZE + 1,
  BLOCK_WORDS = (CARDS - FIRST_CARD) * CARD_WORDS,
  POOL_SLOTS = (CARDS - FIRST_CARD) * (CARD_WORDS - 1) - 1,
  /* Heating a card costs a scan, so it must have this many slots to offer. */
  ROOM = CARD_WORDS / 4,
};

static const uint64_t all_cards = UINT64_MAX >> (64 - CARDS) >> FIRST_CARD << FIRST_CARD;

struct store {
  struct rbx_store base;
  value hot_free;
  struct pool *dirty; /* the pools that have dirty cards */
  size_t hot_cards;
  const value *last_cold_delete; /* a card */
  bool is_marking;               /* the marker may have pools left to read */
  struct rbx_marking marking;
  value first_block;
  size_t pools;
  struct rbx_ring rings[RINGS];
  struct rbx_arena arena;
};

static inline value *card_of(const value *slot) {
  return (value *)((uintptr_t)slot & ~(uintptr_t)(CARD_SIZE - 1));
}

static inline value *card_at(const struct pool *pool, size_t index) {
  return (value *)pool + index * CARD_WORDS;
}

static inline uint64_t bit_of(const value *card) {
  return (uint64_t)1 << rbx_word_index(card) / CARD_WORDS;
}

static inline value *block_of(const struct pool *pool) { return card_at(pool, FIRST_CARD); }

static inline value *next_block_field(const struct pool *pool) {
  return (value *)pool + RBX_POOL_WORDS - 1;
}

static inline size_t slots_in(const value *card) {
  return CARD_WORDS - 1 - (rbx_word_index(card) == RBX_POOL_WORDS - CARD_WORDS);
}

/* A hot card's first word is its store's key. Any thread may ask: whatever it reads while the owner
 * writes, that is not its own key. */
RBX_BENIGN_RACE static inline bool is_hot(rbx_key key, const value *card) {
  return (rbx_key)*card == key;
}

/* A cold card's first word. The link in its last free slot means nothing. */
struct cold {
  uint16_t count, first, last; /* of free slots; the two ends are indices into the card */
};

/* Odd, and too high for an address, hence no key. */
static inline value cold_word(struct cold cold) {
  return (value)((uint64_t)0xffff << 48 | (uint64_t)cold.last << 32 | (uint64_t)cold.first << 16 |
                 (uint64_t)cold.count << 1 | 1);
}

static inline struct cold cold_of(const value *card) {
  uint64_t word = (uint64_t)*card;
  return (struct cold){(uint16_t)word >> 1, (uint16_t)(word >> 16), (uint16_t)(word >> 32)};
}

static inline void free_hot(struct store *store, value *slot) {
  rbx_poke(slot, store->hot_free);
  store->hot_free = link_to(slot);
}

static inline void mark_dirty(struct store *store, struct pool *pool, uint64_t cards) {
  if (pool->dirty == 0) {
    pool->next_dirty = store->dirty;
    store->dirty = pool;
  }
  pool->dirty |= cards;
}

/* cards.c. Refilling is for an empty hot list, and fails if no pool has room. */
bool rbx_cardroot_refill(struct store *store);
void rbx_cardroot_delete_cold(struct store *store, value *slot);
void rbx_cardroot_modify_cold(struct store *store, value *slot, value v);
void rbx_cardroot_cool(struct store *store);

/* pools.c */
struct pool *rbx_cardroot_new_pool(struct store *store);
void rbx_cardroot_release_empty_pools(struct store *store);

/* minor_scan.c. With no scan, it only forgets which cards are dirty. */
void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan);

#endif
