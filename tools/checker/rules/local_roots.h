/* The roots that CAMLparam and CAMLlocal have registered since the running stub was called. */
#ifndef CHECKER_RULES_LOCAL_ROOTS_H
#define CHECKER_RULES_LOCAL_ROOTS_H

#include "checker/base/findings.h"
#include "checker/base/frame.h"

void checker_visit_local_roots(void (*visit)(value *slot, void *data), void *data);

/* Whether the program has had any that lie outside the stack. */
bool checker_has_local_roots_off_stack(void);

/* Before the runtime follows their chain: each function that has returned must have dropped its
 * own. The second notes whose the newest ones are, for the first to name. */
void checker_check_local_roots(const struct call *);
void checker_note_local_roots(const struct place *);

void checker_check_return_of_stub(void);

#endif
