/* A custom block may be finalised as soon as its stub allocates again or raises, so its contents
 * must be set by then. Its first word, which is mostly a pointer, starts as one that leads nowhere.
 */
#ifndef CHECKER_RULES_UNSET_POINTER_H
#define CHECKER_RULES_UNSET_POINTER_H

#include "checker/base/findings.h"

void checker_unset_pointer(value block, const struct place *allocated);

/* Any thread. Reports the use of such a pointer, and then says so. */
bool checker_refuse_unset_pointer(uintptr_t address, const char *callee);

#endif
