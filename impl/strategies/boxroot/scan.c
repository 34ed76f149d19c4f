#include "pool.h"

#include "core/scan.h"
#include "core/strategy.h"

/* A free slot points into its pool, so it is not young and needs no test of its own. */
static void scan_young_values(struct store *store, struct pool *pool, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  struct rbx_young_range young = rbx_young_range();
  uint64_t hits = 0;
#pragma GCC unroll 4
  for (value *slot = pool->slots; slot < pool->slots + SLOTS; slot++) {
    value word = rbx_peek(slot);
    if (rbx_is_in(young, word)) {
      rbx_visit(&visitor, word, slot);
      hits++;
    }
  }
  store->base.counts.young_hits += hits;
  rbx_count_scanned(&store->base, scan, SLOTS);
}

/* Roots and free slots alternate at random, so each batch is sorted without a branch. */
static void scan_all_values(struct store *store, struct pool *pool, const struct rbx_scan *scan) {
  enum { BATCH = 256 };
  const struct rbx_scan visitor = *scan;
  value *slot = pool->slots, *end = slot + SLOTS, *roots[BATCH];
  for (size_t left = live_roots(pool), found; left > 0; left -= found) {
    found = 0;
    for (const value *stop = end - slot > BATCH ? slot + BATCH : end; slot < stop; slot++) {
      roots[found] = slot;
      found += !is_free(pool, rbx_peek(slot));
    }
    for (size_t i = 0; i < found; i++)
      rbx_visit(&visitor, rbx_peek(roots[i]), roots[i]);
  }
  rbx_count_scanned(&store->base, scan, (uint64_t)(slot - pool->slots));
}

/* Promotes every young pool, so that a program which makes no more roots pays nothing. */
static void scan_minor(struct store *store, const struct rbx_scan *scan) {
  for (int ring = YOUNG_AVAILABLE; ring <= YOUNG_FULL; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      struct pool *pool = rbx_pool_of(link);
      if (live_roots(pool) > 0)
        scan_young_values(store, pool, scan);
      rbx_boxroot_classify(store, pool, false);
    }
  }
  store->current_young = rbx_boxroot_no_pool;
}

static void release(struct store *store, struct pool *pool) {
  if (pool == store->current_young)
    store->current_young = rbx_boxroot_no_pool;
  if (pool == store->current_old)
    store->current_old = rbx_boxroot_no_pool;
  rbx_arena_give(&store->arena, &pool->base);
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  if (scan->kind == RBX_SCAN_MINOR) {
    scan_minor(store, scan);
    return;
  }
  for (int ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      struct pool *pool = rbx_pool_of(link);
      if (live_roots(pool) > 0)
        scan_all_values(store, pool, scan);
      else if (scan->kind == RBX_SCAN_MARK)
        release(store, pool);
    }
  }
  if (scan->kind == RBX_SCAN_MARK)
    rbx_arena_trim(&store->arena);
}

static void check_pool(const struct pool *pool) {
  uint32_t listed = 0, roots = 0;
  for (value *slot = pool->free; slot != (const value *)pool; slot = (value *)rbx_peek(slot)) {
    RBX_CHECK(slot >= pool->slots && slot < pool->slots + SLOTS);
    RBX_CHECK(++listed <= SLOTS);
  }
  for (size_t i = 0; i < SLOTS; i++) {
    value word = rbx_peek(&pool->slots[i]);
    RBX_CHECK(is_young(pool) || !rbx_is_young(word));
    roots += !is_free(pool, word);
  }
  RBX_CHECK(roots == live_roots(pool) && roots + listed == SLOTS);
}

void rbx_strategy_check(struct rbx_store *base) {
  struct store *store = (struct store *)base;
  uint64_t pools = 0;
  for (enum ring ring = 0; ring < RINGS; ring++) {
    RBX_RING_FOR_EACH (link, &store->rings[ring]) {
      const struct pool *pool = rbx_pool_of(link);
      RBX_CHECK(pool->ring == ring);
      RBX_CHECK(pool == store->current_young || pool == store->current_old || !is_full(pool) ||
                ring == YOUNG_FULL || ring == OLD_FULL);
      check_pool(pool);
      pools++;
    }
  }
  RBX_CHECK(store->current_young == rbx_boxroot_no_pool || is_young(store->current_young));
  rbx_arena_check(&store->arena, pools);
}
