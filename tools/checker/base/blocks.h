/* The few blocks that a stub has nearest to hand. A list is good until the next collection. */
#ifndef CHECKER_BASE_BLOCKS_H
#define CHECKER_BASE_BLOCKS_H

#include "runtime/runtime.h"

enum { MOST_BLOCKS = 32, FIRST_FIELDS = 128 };

struct blocks {
  /* Without the types of its arguments, what a stub is given may only seem to be a block. The
   * header and the first fields can be read all the same. */
  bool are_certain;
  size_t count;
  value items[MOST_BLOCKS];
};

static inline size_t checker_first_fields(value block) {
  if (Wosize_val(block) < FIRST_FIELDS)
    return Wosize_val(block);
  return FIRST_FIELDS;
}

bool checker_has_block(const struct blocks *, value);

/* The first passes over a word that is no block. The second goes breadth first. */
void checker_add_block(struct blocks *, value);
void checker_add_reachable(struct blocks *);

#endif
