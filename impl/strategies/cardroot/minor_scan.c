#include "mirrors.h"

enum {
  /* As few hot cards as this cost less to scan again than to cool and heat again. */
  CARDS_KEPT_HOT = 4,
  /* The mirrors that one minor GC may make, beyond those that it has held up. */
  SPARE_MIRRORS = 2048 / POOL_CARDS + 1,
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
  return slots_to_read(card) &
         (HAS_VECTORS ? vector_words_in_range(card, young) : scalar_words_in_range(card, young));
}

bool rbx_cardroot_holds_young(const value *card) {
  RBX_FOR_EACH_BIT (i, young_slots(card, rbx_young_range()))
    if (Is_block(rbx_peek(&card[i])))
      return true;
  return false;
}

struct tally {
  uint64_t cards, hits, waiting_pools;
};

static inline void scan_card(value *card, const struct rbx_scan *scan, struct rbx_young_range young,
                             struct tally *tally) {
  RBX_FOR_EACH_BIT (i, young_slots(card, young)) {
    if (Is_block(rbx_peek(&card[i]))) {
      rbx_visit(scan, card[i], &card[i]);
      tally->hits++;
    }
  }
  tally->cards++;
}

/* What a minor GC would have to read if it knew only pools. */
static void dirty_whole_pools(struct store *store) {
  for (size_t i = 0; i < store->hot_cards; i++)
    mark_dirty(store, rbx_pool_of(store->hot[i]), FIRST_CARD);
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
  for (struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty) {
    tally.waiting_pools += is_waiting(pool);
    for (size_t index; (index = set_take(&pool->dirty)) != 0;)
      scan_card(card_at(pool, index), &visitor, young, &tally);
  }
  store->dirty = NULL;
  store->dirty_cards = 0;
  for (size_t i = 0; i < store->hot_cards; i++)
    scan_card(store->hot[i], &visitor, young, &tally);
  store->base.counts.minor_slots_scanned += tally.cards * (CARD_WORDS - 1);
  store->base.counts.young_hits += tally.hits;
  return tally;
}

void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan) {
  struct tally tally = scan_cards(store, scan);
  if (store->hot_cards > (tally.hits > 0 ? CARDS_KEPT_HOT : 0))
    rbx_cardroot_cool(store, false);
  rbx_cardroot_make_mirrors(store, SPARE_MIRRORS + tally.waiting_pools);
}
