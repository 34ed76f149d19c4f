/* While the lock is released, even a rooted value may move at any moment. So the stub's local roots
 * are poisoned for that time, and the collector is given their values in other roots. */
#ifndef CHECKER_RULES_HIDDEN_ROOTS_H
#define CHECKER_RULES_HIDDEN_ROOTS_H

#include "checker/base/findings.h"

/* Just before the lock is released; and when the thread has it again, or goes on without it. */
void checker_hide_local_roots(const struct place *);
void checker_restore_local_roots(void);

/* When an exception has ended the stub's frames meanwhile. */
void checker_drop_hidden_roots(void);

/* Before a thread that holds the lock runs the program's C code. That may rightly read the roots of
 * another thread, through their addresses. */
void checker_reveal_other_threads_roots(void);

#endif
