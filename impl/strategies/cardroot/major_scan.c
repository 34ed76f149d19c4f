#include "cardroot.h"

#include "core/scan.h"
#include "core/strategy.h"

/* So few pools take microseconds to scan at once, and then need no barrier and no prefetching. */
enum { FEW_POOLS = 2, PREFETCH_DISTANCE = 24 };

static inline void scan_slots(value *slot, const value *end, const struct rbx_scan *scan,
                              bool prefetch) {
#pragma GCC unroll 4
  for (; slot < end; slot++) {
    if (prefetch)
      __builtin_prefetch((const header_t *)rbx_peek(slot + PREFETCH_DISTANCE) - 1);
    value word = rbx_peek(slot);
    if (Is_block(word))
      rbx_visit(scan, word, slot);
  }
}

static void scan_pool(struct store *store, struct pool *pool, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  rbx_key key = rbx_key_of(&store->base);
  uint64_t scanned = 0;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    value *card = card_at(pool, index);
    size_t slots = slots_in(card);
    if (!is_hot(key, card) && cold_of(card).count == slots)
      continue;
    if (CARDROOT_PREFETCH && store->pools > FEW_POOLS && index < CARDS - 1)
      scan_slots(card + 1, card + CARD_WORDS, &visitor, true);
    else
      scan_slots(card + 1, card + 1 + slots, &visitor, false);
    scanned += slots;
  }
  rbx_count_scanned(&store->base, scan, scanned);
  /* As the marker would have left it, in case it gets the pool in the next cycle. */
  if (INCREMENTAL && scan->kind == RBX_SCAN_MARK)
    block_of(pool)[-1] = (value)rbx_marked_header(BLOCK_WORDS);
}

static void scan_eagerly(struct store *store, const struct rbx_scan *scan) {
  for (int ring = ROOMY; ring <= CROWDED; ring++)
    RBX_RING_FOR_EACH (link, &store->rings[ring])
      scan_pool(store, rbx_pool_of(link), scan);
}

/* A compaction runs finalisers after the colours have rotated. A pool made then, at the head of the
 * chain, is marked already and would hide all the others. */
static void unmark_newest_pools(const struct store *store) {
  value block = store->first_block;
  while (Is_block(block) && rbx_unmark(block))
    block = *next_block_field(rbx_pool_of((void *)block));
}

/* Every card starts the cycle cold, so that none escapes the barrier. */
static void start_cycle(struct store *store, const struct rbx_scan *scan) {
  rbx_cardroot_scan_minor(store, NULL);
  rbx_cardroot_release_empty_pools(store);
  store->is_marking = INCREMENTAL && store->pools > FEW_POOLS;
  if (store->is_marking) {
    unmark_newest_pools(store);
    store->marking = rbx_mark_later(scan, store->first_block);
  } else {
    scan_eagerly(store, scan);
  }
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  switch (scan->kind) {
  case RBX_SCAN_MINOR: rbx_cardroot_scan_minor(store, scan); break;
  case RBX_SCAN_MARK: start_cycle(store, scan); break;
  case RBX_SCAN_OTHER: scan_eagerly(store, scan); break;
  }
}
