/* Sets of the cards of one pool. With pools of up to 32 KiB, a set is one word. */
#ifndef CARDROOT_CARD_SET_H
#define CARDROOT_CARD_SET_H

#include "core/pools.h"
#include "hot_cards.h"

enum {
  CARD_WORDS = RBX_CARD_SIZE / sizeof(value),
  CARDS = RBX_POOL_WORDS / CARD_WORDS,
  SET_WORDS = (CARDS + 63) / 64,
};

struct card_set {
  uint64_t words[SET_WORDS];
};

/* Of the card that the slot lies in. */
static inline size_t index_of(const value *slot) { return rbx_word_index(slot) / CARD_WORDS; }

static inline void set_add(struct card_set *set, size_t index) {
  set->words[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void set_remove(struct card_set *set, size_t index) {
  set->words[index / 64] &= ~((uint64_t)1 << index % 64);
}

static inline bool set_has(const struct card_set *set, size_t index) {
  return set->words[index / 64] >> index % 64 & 1;
}

/* Removes the lowest card and returns its index, or 0 if there is none: card 0 is the header. */
static inline size_t set_take(struct card_set *set) {
  for (size_t i = 0; i < SET_WORDS; i++) {
    uint64_t word = set->words[i];
    if (word != 0) {
      set->words[i] = word & (word - 1);
      return i * 64 + (size_t)__builtin_ctzll(word);
    }
  }
  return 0;
}

static inline bool set_is_empty(struct card_set set) {
  uint64_t any = 0;
  for (size_t i = 0; i < SET_WORDS; i++)
    any |= set.words[i];
  return any == 0;
}

#endif
