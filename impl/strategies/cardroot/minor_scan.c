#include "mirrors.h"

#include "runtime/platform.h"

enum {
  /* As few hot cards as this cost less to scan again than to cool and heat again. */
  CARDS_KEPT_HOT = 4,
  LOG_ENTRIES_PER_POOL = POOL_SLOTS / 8,
  /* The mirrors that one minor GC may make, beyond those that it has held up. */
  SPARE_MIRRORS = MAX_HOT_CARDS / POOL_CARDS + 1,
};

/* Each of the two returns a bit for each word of the card that lies in the range. */
static inline uint64_t scalar_words_in_range(const value *card, struct rbx_young_range young) {
  uint64_t found = 0;
  for (size_t i = 0; i < CARD_WORDS; i++)
    found |= (uint64_t)((uintptr_t)rbx_peek(&card[i]) - young.start < young.size) << i;
  return found;
}

#if defined(__x86_64__) && CARDROOT_VECTORS
#include <immintrin.h>
#define HAS_VECTORS __builtin_cpu_supports("avx2")

/* AVX2 compares signed, hence the bias. */
RBX_IGNORES_POISON __attribute__((target("avx2"))) static uint64_t
vector_words_in_range(const value *card, struct rbx_young_range young) {
  const uint64_t bias = (uint64_t)1 << 63;
  uint64_t start = bias - young.start, end = bias + young.size;
  __m256i shift = _mm256_set1_epi64x((long long)start), limit = _mm256_set1_epi64x((long long)end);
  uint64_t found = 0;
#pragma GCC unroll 16
  for (int i = 0; i < CARD_WORDS; i += 4) {
    __m256i offsets = _mm256_add_epi64(*(const __m256i *)&card[i], shift);
    __m256d inside = _mm256_castsi256_pd(_mm256_cmpgt_epi64(limit, offsets));
    found |= (uint64_t)_mm256_movemask_pd(inside) << i;
  }
  return found;
}
#else
#define HAS_VECTORS false
#define vector_words_in_range scalar_words_in_range
#endif

/* Some may hold an integer that only looks young. */
static inline uint64_t young_slots(const value *card, struct rbx_young_range young) {
  uint64_t in_range =
      HAS_VECTORS ? vector_words_in_range(card, young) : scalar_words_in_range(card, young);
  return in_range & slots_to_read(rbx_pool_of(card), index_of(card));
}

bool rbx_cardroot_holds_young(const value *card) {
  RBX_FOR_EACH_BIT (i, young_slots(card, rbx_young_range()))
    if (Is_block(rbx_peek(&card[i])))
      return true;
  return false;
}

/* For a slot that the log has no room for. The log's pages cost memory only once they are used. Few
 * pools get few entries, which stores to the same roots would only repeat. */
RBX_NOINLINE void rbx_cardroot_remember_slowly(struct store *store, value *slot) {
  mark_dirty(store, rbx_pool_of(slot), index_of(slot));
  if (store->log == NULL)
    store->log = rbx_map(LOG_ENTRIES * sizeof *store->log);
  size_t wanted = store->pools * LOG_ENTRIES_PER_POOL;
  if (store->log != NULL)
    store->log_capacity = wanted < LOG_ENTRIES ? wanted : LOG_ENTRIES;
}

struct tally {
  uint64_t slots, hits, waiting_pools;
};

static inline void scan_card(value *card, const struct rbx_scan *scan, struct rbx_young_range young,
                             struct tally *tally) {
  RBX_FOR_EACH_BIT (i, young_slots(card, young)) {
    if (Is_block(rbx_peek(&card[i]))) {
      rbx_visit(scan, card[i], &card[i]);
      tally->hits++;
    }
  }
  tally->slots += CARD_WORDS;
}

/* Asks `thinned` first, as the modify has brought that into the cache. */
static inline bool was_deleted(const value *slot) {
  const struct pool *pool = rbx_pool_of(slot);
  return set_has(&pool->thinned, index_of(slot)) &&
         (pool->free[index_of(slot)] & bit_of(slot)) != 0;
}

/* A slot may be listed twice, or have been freed since. */
static inline void scan_log(struct store *store, const struct rbx_scan *scan,
                            struct rbx_young_range young, struct tally *tally) {
  enum { AHEAD = 32 };
  for (size_t i = 0; i < store->logged; i++) {
    if (i + AHEAD < store->logged)
      __builtin_prefetch(store->log[i + AHEAD]);
    value *slot = store->log[i], word = rbx_peek(slot);
    if (rbx_is_in(young, word) && !was_deleted(slot)) {
      rbx_visit(scan, word, slot);
      tally->hits++;
    }
  }
  tally->slots += store->logged;
  store->logged = 0;
}

/* What a minor GC would have to read if it knew only pools. */
static void dirty_whole_pools(struct store *store) {
  for (size_t i = 0; i < store->hot_cards; i++)
    mark_dirty(store, rbx_pool_of(store->hot[i]), FIRST_CARD);
  for (size_t i = 0; i < store->logged; i++)
    mark_dirty(store, rbx_pool_of(store->log[i]), FIRST_CARD);
  for (struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty)
    for (size_t index = FIRST_CARD; index < CARDS; index++)
      mark_dirty(store, pool, index);
}

static struct tally scan_cards(struct store *store, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  struct rbx_young_range young = rbx_young_range();
  struct tally tally = {0};
  if (!CARDROOT_CARDS)
    dirty_whole_pools(store);
  scan_log(store, &visitor, young, &tally);
  for (struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty) {
    tally.waiting_pools += is_waiting(pool);
    for (size_t index; (index = set_take(&pool->dirty)) != 0;)
      scan_card(card_at(pool, index), &visitor, young, &tally);
  }
  store->dirty = NULL;
  for (size_t i = 0; i < store->hot_cards; i++)
    scan_card(store->hot[i], &visitor, young, &tally);
  store->base.counts.minor_slots_scanned += tally.slots;
  store->base.counts.young_hits += tally.hits;
  return tally;
}

void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan) {
  struct tally tally = scan_cards(store, scan);
  if (store->hot_cards > (tally.hits > 0 ? CARDS_KEPT_HOT : 0))
    rbx_cardroot_cool(store, false);
  rbx_cardroot_make_mirrors(store, SPARE_MIRRORS + tally.waiting_pools);
}
