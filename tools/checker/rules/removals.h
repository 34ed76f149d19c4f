/* A global root must be removed, as the kind that it is, before its memory is freed or its frame
 * returns. A program may free a plain root and then remove it, or remove a root as both kinds. So
 * such a finding stands only if the root is not rightly removed before a collection can come. */
#ifndef CHECKER_RULES_REMOVALS_H
#define CHECKER_RULES_REMOVALS_H

#include "checker/base/registry.h"

/* Any thread, as it registers a root. */
void checker_note_if_on_stack(value *slot);

/* Any thread, under the registry's lock. Forgets the root, and gives the kind that the runtime must
 * remove it as. */
enum root_kind checker_check_removal(enum root_kind, const value *slot, const char *callee);

/* Any thread. Whether the block must stay as it is, since it holds a root. */
bool checker_holds_root(void *block, size_t size);

/* Where a collection may come, and every frame below `stack` has returned; and where one does. */
void checker_check_root_memory(uintptr_t stack);
void checker_check_root_memory_before_scan(void);

#endif
