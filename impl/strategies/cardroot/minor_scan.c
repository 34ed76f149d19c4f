#include "cardroot.h"

#if defined(__x86_64__) && CARDROOT_VECTORS
#include <immintrin.h>
#define HAS_VECTORS __builtin_cpu_supports("avx2")

/* A bit for each of 64 words that lies in the range. AVX2 compares signed, hence the bias. */
RBX_IGNORES_POISON __attribute__((target("avx2"))) static uint64_t
words_in_range(const value *words, struct rbx_young_range young) {
  const uint64_t bias = (uint64_t)1 << 63;
  uint64_t start = bias - young.start, end = bias + young.size;
  __m256i shift = _mm256_set1_epi64x((long long)start), limit = _mm256_set1_epi64x((long long)end);
  uint64_t found = 0;
#pragma GCC unroll 16
  for (int i = 0; i < 64; i += 4) {
    __m256i offsets = _mm256_add_epi64(*(const __m256i *)&words[i], shift);
    __m256d inside = _mm256_castsi256_pd(_mm256_cmpgt_epi64(limit, offsets));
    found |= (uint64_t)_mm256_movemask_pd(inside) << i;
  }
  return found;
}
#else
#define HAS_VECTORS false
#define words_in_range(words, young) 0
#endif

/* As few hot cards as this cost less to scan again than to cool and heat again. */
enum { CARDS_KEPT_HOT = 4 };

/* The words of a card that are not slots are never young. Returns the number of visits. */
static inline uint64_t scan_card(value *card, const struct rbx_scan *scan,
                                 struct rbx_young_range young, bool vectors) {
  uint64_t hits = 0;
  if (vectors) {
    for (value *words = card; words < card + CARD_WORDS; words += 64) {
      RBX_FOR_EACH_BIT (i, words_in_range(words, young)) {
        if (Is_block(rbx_peek(&words[i]))) {
          rbx_visit(scan, words[i], &words[i]);
          hits++;
        }
      }
    }
  } else {
    for (value *slot = card + 1; slot < card + CARD_WORDS; slot++) {
      if (rbx_is_in(young, rbx_peek(slot))) {
        rbx_visit(scan, *slot, slot);
        hits++;
      }
    }
  }
  return hits;
}

struct tally {
  uint64_t cards, hits;
};

static struct tally scan_dirty_cards(struct store *store, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  struct rbx_young_range young = rbx_young_range();
  bool vectors = HAS_VECTORS;
  uint64_t cards = 0, hits = 0;
  for (struct pool *pool = store->dirty; pool != NULL; pool = pool->next_dirty) {
    RBX_FOR_EACH_BIT (index, CARDROOT_CARDS ? pool->dirty : all_cards) {
      hits += scan_card(card_at(pool, index), &visitor, young, vectors);
      cards++;
    }
  }
  store->base.counts.minor_slots_scanned += cards * (CARD_WORDS - 1);
  store->base.counts.young_hits += hits;
  return (struct tally){cards, hits};
}

static void clean_cold_cards(struct store *store) {
  rbx_key key = rbx_key_of(&store->base);
  struct pool *pool = store->dirty;
  store->dirty = NULL;
  while (pool != NULL) {
    struct pool *next = pool->next_dirty;
    uint64_t dirty = pool->dirty;
    pool->dirty = 0;
    RBX_FOR_EACH_BIT (index, store->hot_cards > 0 ? dirty : 0) {
      if (is_hot(key, card_at(pool, index)))
        mark_dirty(store, pool, (uint64_t)1 << index);
    }
    pool = next;
  }
}

void rbx_cardroot_scan_minor(struct store *store, const struct rbx_scan *scan) {
  if (store->dirty == NULL)
    return;
  struct tally tally = scan != NULL ? scan_dirty_cards(store, scan) : (struct tally){0};
  if (tally.hits == 0 || store->hot_cards > CARDS_KEPT_HOT)
    rbx_cardroot_cool(store);
  else if (tally.cards == store->hot_cards)
    return;
  clean_cold_cards(store);
}
