/* A thread takes and releases the runtime lock in turns, and uses the runtime only in between. */
#ifndef CHECKER_RULES_LOCK_H
#define CHECKER_RULES_LOCK_H

#include "checker/base/frame.h"

/* Reports the call if the thread is known not to hold the lock, and then says so. OCaml 5 has no
 * state without the lock, so it is stopped. OCaml 4 goes on as it would have. */
bool checker_lacks_lock(const char *callee, uintptr_t return_address);
bool checker_returns_without_lock(void);

/* Each makes the call too. */
void checker_release_lock(const struct call *);
void checker_acquire_lock(const struct call *);

#endif
