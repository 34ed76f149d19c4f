/* Pointers into a block that has moved still have the right differences, and Str relies on that. So
 * they must be poisoned all together, or not at all. A stub may keep some in *scratch* memory,
 * which it has had from malloc during this call. */
#ifndef CHECKER_RULES_SCRATCH_H
#define CHECKER_RULES_SCRATCH_H

#include "checker/base/findings.h"

void checker_note_scratch(const void *block, size_t size);
void checker_forget_scratch(const void *block);

/* Whether it holds such a pointer where poison would not reach from that collection point. */
bool checker_scratch_escapes_poison(const struct place *);

#endif
