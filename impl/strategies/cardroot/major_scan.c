#include "mirrors.h"

#include "core/scan.h"
#include "core/strategy.h"
#include "runtime/pacing.h"

/* The values of so few pools are likely to be in the cache. */
enum { FEW_POOLS = 2 };

static inline void prefetch_headers(const struct pool *pool, size_t index) {
  const value *card = card_at(pool, index);
  RBX_FOR_EACH_BIT (i, slots_to_read(pool, index))
    __builtin_prefetch((const header_t *)rbx_peek(&card[i]) - 1);
}

static void scan_pool(struct store *store, struct pool *pool, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  bool prefetch = CARDROOT_PREFETCH && store->pools > FEW_POOLS;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    value *card = card_at(pool, index);
    if (prefetch && index + 1 < CARDS)
      prefetch_headers(pool, index + 1);
    RBX_FOR_EACH_BIT (i, slots_to_read(pool, index)) {
      value word = rbx_peek(&card[i]);
      if (Is_block(word))
        rbx_visit(&visitor, word, &card[i]);
    }
  }
  rbx_count_scanned(&store->base, scan, slots_in_use(pool));
}

static void scan_every_pool(struct store *store, const struct rbx_scan *scan) {
  for (int ring = ROOMY; ring <= CROWDED; ring++)
    RBX_RING_FOR_EACH (link, &store->rings[ring])
      scan_pool(store, rbx_pool_of(link), scan);
}

static void scan_through_mirrors(struct store *store, const struct rbx_scan *scan) {
  rbx_chain_mark(&store->chain, scan);
  /* As much again is for the roots' values, which an eager scan would mark outside any slice. */
  rbx_pace_cycle_for(2 * store->chain.words);
  RBX_RING_FOR_EACH (link, &store->waiting)
    if (!has_mirror(rbx_pool_of(link)))
      scan_pool(store, rbx_pool_of(link), scan);
}

/* OCaml 4 skips the collection of an empty minor heap, so cards may still be hot or dirty. */
static void start_marking(struct store *store, const struct rbx_scan *scan) {
  rbx_cardroot_cool(store, false);
  for (; store->dirty != NULL; store->dirty = store->dirty->next_dirty)
    store->dirty->dirty = (struct card_set){0};
  rbx_cardroot_update_mirrors(store);
  rbx_cardroot_release_empty_pools(store);
  if (CARDROOT_INCREMENTAL)
    scan_through_mirrors(store, scan);
  else
    scan_every_pool(store, scan);
}

/* A compaction may move any value and any mirror. */
static void scan_everything(struct store *store, const struct rbx_scan *scan) {
  scan_every_pool(store, scan);
  if (!rbx_is_weighing(scan))
    rbx_chain_visit_all(&store->chain, scan);
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  switch (scan->kind) {
  case RBX_SCAN_MINOR: rbx_cardroot_scan_minor(store, scan); break;
  case RBX_SCAN_MARK: start_marking(store, scan); break;
  case RBX_SCAN_OTHER: scan_everything(store, scan); break;
  }
}
