/* bitmap_boxroot: blocks of 64 slots with a word that says which are in use, in the manner of
 * HotSpot's JNI handles. A free slot is never read or written. */
#include "core/arena.h"
#include "core/census.h"
#include "core/debug.h"
#include "core/scan.h"
#include "core/strategy.h"

enum { BLOCK_SLOTS = 64, BLOCKS = RBX_POOL_WORDS / BLOCK_SLOTS };

/* A block is in the store's `available` ring if it has a free slot and is not current. It may
 * point into the minor heap only while it is in the `young` list, as the current one always is. */
struct block {
  uint64_t free;
  struct block *next_young; /* NULL if old; the last points to no_block */
  struct rbx_ring link;
};

/* Blocks are cut from pools, whose header has their words and overlaps the first few of them. */
struct pool {
  struct rbx_pool base;
  struct block blocks[BLOCKS];
};

enum { FIRST_BLOCK = (sizeof(struct pool) - 1) / (BLOCK_SLOTS * sizeof(value)) + 1 };
enum { POOL_SLOTS = (BLOCKS - FIRST_BLOCK) * BLOCK_SLOTS };

struct store {
  struct rbx_store base;
  struct block *current; /* or &no_block */
  value *current_slots;
  struct block *young;
  struct rbx_ring available, pools;
  struct rbx_arena arena;
};

static struct block no_block;
static struct store no_store = {.current = &no_block};

static inline struct block *block_of(const value *slot) {
  return &((struct pool *)rbx_pool_of(slot))->blocks[rbx_word_index(slot) / BLOCK_SLOTS];
}

static inline value *slots_of(const struct block *block) {
  struct pool *pool = rbx_pool_of(block);
  return (value *)pool + (block - pool->blocks) * BLOCK_SLOTS;
}

static inline void make_young(struct store *store, struct block *block) {
  if (block->next_young == NULL) {
    block->next_young = store->young;
    store->young = block;
  }
}

static inline value *try_create(struct store *store, value v) {
  struct block *block = store->current;
  uint64_t free = block->free;
  if (RBX_UNLIKELY(free == 0))
    return NULL;
  value *slot = &store->current_slots[__builtin_ctzll(free)];
  block->free = free & (free - 1);
  rbx_poke(slot, v);
  return slot;
}

static inline bool owns(rbx_key key, const value *slot) { return rbx_pool_is_owned(key, slot); }

static inline bool try_modify(struct store *store, value *slot, value v) {
  if (rbx_is_young(v))
    make_young(store, block_of(slot));
  *slot = v;
  return true;
}

/* At the back, so that it has time to empty further. */
RBX_NOINLINE static void make_available(struct store *store, struct block *block) {
  rbx_ring_push_back(&store->available, &block->link);
  store->base.counts.ring_operations++;
}

static inline void delete_owned(struct store *store, value *slot) {
  struct block *block = block_of(slot);
  uint64_t free = block->free;
  block->free = free | (uint64_t)1 << rbx_word_index(slot) % BLOCK_SLOTS;
  if (RBX_UNLIKELY(free == 0) && block != store->current)
    make_available(store, block);
}

#include "core/entry_points.h"

static bool add_pool(struct store *store) {
  struct pool *pool = rbx_arena_take(&store->arena);
  if (pool == NULL)
    return false;
  rbx_pool_move(&store->base, &pool->base, &store->pools);
  for (struct block *block = pool->blocks + FIRST_BLOCK; block < pool->blocks + BLOCKS; block++) {
    *block = (struct block){.free = UINT64_MAX};
    make_available(store, block);
  }
  return true;
}

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  if (rbx_ring_is_empty(&store->available) && !add_pool(store))
    return NULL;
  struct block *block = RBX_CONTAINER(store->available.next, struct block, link);
  rbx_ring_remove(&block->link);
  make_young(store, block);
  store->current = block;
  store->current_slots = slots_of(block);
  return try_create(store, v);
}

/* Empties the young list. With no scan, the minor heap must be empty. */
static void promote(struct store *store, const struct rbx_scan *scan) {
  struct rbx_young_range young = rbx_young_range();
  uint64_t scanned = 0, hits = 0;
  while (store->young != &no_block) {
    struct block *block = store->young;
    value *slots = slots_of(block);
    RBX_FOR_EACH_BIT (i, scan != NULL ? ~block->free : 0) {
      scanned++;
      if (rbx_is_in(young, slots[i])) {
        rbx_visit(scan, slots[i], &slots[i]);
        hits++;
      }
    }
    store->young = block->next_young;
    block->next_young = NULL;
  }
  store->base.counts.minor_slots_scanned += scanned;
  store->base.counts.young_hits += hits;
  /* At the front, to be filled before any other. */
  if (store->current->free != 0)
    rbx_ring_push_front(&store->available, &store->current->link);
  store->current = &no_block;
}

static uint64_t scan_pool(struct pool *pool, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  uint64_t roots = 0;
  for (size_t block = FIRST_BLOCK; block < BLOCKS; block++) {
    value *slots = (value *)pool + block * BLOCK_SLOTS;
    RBX_FOR_EACH_BIT (i, ~pool->blocks[block].free) {
      rbx_visit(&visitor, slots[i], &slots[i]);
      roots++;
    }
  }
  return roots;
}

static void release(struct store *store, struct pool *pool) {
  for (size_t block = FIRST_BLOCK; block < BLOCKS; block++)
    rbx_ring_remove(&pool->blocks[block].link);
  rbx_arena_give(&store->arena, &pool->base);
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  if (scan->kind != RBX_SCAN_OTHER)
    promote(store, scan->kind == RBX_SCAN_MINOR ? scan : NULL);
  if (scan->kind == RBX_SCAN_MINOR)
    return;
  RBX_RING_FOR_EACH (link, &store->pools) {
    uint64_t roots = scan_pool(rbx_pool_of(link), scan);
    rbx_count_scanned(base, scan, roots);
    if (roots == 0 && scan->kind == RBX_SCAN_MARK)
      release(store, rbx_pool_of(link));
  }
  if (scan->kind == RBX_SCAN_MARK)
    rbx_arena_trim(&store->arena);
}

static void forget_pools(struct store *store) {
  store->current = store->young = &no_block;
  rbx_ring_init(&store->available);
  rbx_ring_init(&store->pools);
}

void rbx_strategy_init(struct rbx_store *base) {
  forget_pools((struct store *)base);
  rbx_arena_init(&((struct store *)base)->arena, base);
}

void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  forget_pools((struct store *)base);
  rbx_arena_abandon(&((struct store *)base)->arena, roots_left, false);
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  const struct store *store = (struct store *)base;
  RBX_RING_FOR_EACH (link, &store->pools) {
    const struct pool *pool = rbx_pool_of(link);
    uint64_t live = 0;
    for (size_t block = FIRST_BLOCK; block < BLOCKS; block++)
      live += (uint64_t)__builtin_popcountll(~pool->blocks[block].free);
    rbx_census_add_pool(&census->classes[0], live, POOL_SLOTS, RBX_POOL_SIZE,
                        rbx_pool_of(store->current) == pool);
  }
  rbx_arena_census(&store->arena, census, 1, POOL_SLOTS);
}

void rbx_strategy_check(struct rbx_store *base) {
  const struct store *store = (struct store *)base;
  uint64_t pools = 0, available = 0, young = 0;
  RBX_RING_FOR_EACH (link, &store->pools) {
    const struct pool *pool = rbx_pool_of(link);
    for (const struct block *block = pool->blocks + FIRST_BLOCK; block < pool->blocks + BLOCKS;
         block++) {
      available += block->free != 0 && block != store->current;
      young += block->next_young != NULL;
      RBX_FOR_EACH_BIT (i, ~block->free) {
        RBX_CHECK(block->next_young != NULL || !rbx_is_young(slots_of(block)[i]));
      }
    }
    pools++;
  }
  RBX_RING_FOR_EACH (link, &store->available)
    available--;
  for (const struct block *block = store->young; block != &no_block; block = block->next_young)
    young--;
  RBX_CHECK(available == 0 && young == 0);
  RBX_CHECK(store->current == &no_block || store->current->next_young != NULL);
  rbx_arena_check(&store->arena, pools);
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = "eager"},
    .census_classes = {"in use", "free"},
    .has_pools = true,
};
