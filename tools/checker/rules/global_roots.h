/* In front of the runtime's five global-root functions. Most misuse is made good, by the call that
 * the program should have made. dropin means the same as the runtime, which here does its work. */
#ifndef CHECKER_RULES_GLOBAL_ROOTS_H
#define CHECKER_RULES_GLOBAL_ROOTS_H

#include "checker/base/findings.h"

/* Any thread. */
bool checker_is_global_root(const value *slot);

/* Where a collection may come, and every frame below `stack` has returned. */
void checker_check_root_memory(uintptr_t stack);

/* The first at a stub's end, the second there or at a collection point, if that is due. */
void checker_check_some_assignments(void);
void checker_check_newest_global_roots(const char *callee);

/* Any thread. Whether the block must stay as it is, since it holds a root. */
bool checker_holds_root(void *block, size_t size);

/* Before each of the runtime's scans, and after each minor collection. */
void checker_scan_global_roots(const struct rbx_scan *);
void checker_global_roots_were_promoted(void);

/* Needs the lock, and visits none while other domains run. */
void checker_visit_newest_global_roots(void (*visit)(value *slot, void *data), void *data);

struct global_root {
  value *slot;
  enum root_kind kind;
  uintptr_t registered_at, registered_in;
  bool is_freed; /* which has been reported */
};

/* The number-th of those that the program has registered, if there are so many. */
bool checker_get_global_root(size_t number, struct global_root *);

/* Whether the program has removed any root that the same call and stub had registered. */
bool checker_some_were_removed(const struct global_root *);

#endif
