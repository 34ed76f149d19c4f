/* A moving collector changes each pointer that it knows of, and leaves the others dangling. The
 * checker gets the same effect from the other side: the block stays, and each pointer that the
 * collector would not know of is *poisoned*, which sends it to an address where nothing is mapped.
 * That works for a block of any age or size, and changes nothing that a sound program can see. */
#ifndef CHECKER_BASE_POISON_H
#define CHECKER_BASE_POISON_H

#include "checker/base/findings.h"

/* The bits lie in a byte that is not 0 in an address. So a small variable that shares its word with
 * what is left of a pointer is not taken for a part of it. */
static inline uintptr_t checker_flip(uintptr_t address) { return address ^ (uintptr_t)0x30 << 40; }

enum keeper { KEPT_IN_FRAME, KEPT_IN_MEMORY };

struct poisoning {
  uintptr_t address; /* as it was */
  enum keeper keeper;
  uint64_t examination, epoch, compactions;
  struct place place;
};

/* Needs the lock. Does nothing if another thread has changed the word from `address`. */
void checker_poison(value *word, uintptr_t address, enum keeper, const struct place *);

/* Any thread. */
bool checker_is_poisoned(uintptr_t address);

/* The poisoning from which that address most likely comes; it has no place if that is forgotten. */
struct poisoning checker_poisoning_of(uintptr_t poisoned);

/* Whether the block is still where it was. */
bool checker_can_undo(const struct poisoning *);

#endif
