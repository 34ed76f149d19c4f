/* A pointer is *stale* if it was poisoned, or leads into a closed page. To hold one is no fault.
 * These report its use, and stop the program unless the block is still where it was. */
#ifndef CHECKER_RULES_STALE_H
#define CHECKER_RULES_STALE_H

#include "checker/base/findings.h"

/* Mends the word if it is stale, and says if it was. */
bool checker_refuse_stale(value *word, const char *callee);

/* Like the first, for a pointer to any byte. */
bool checker_refuse_stale_pointer(value *pointer, const char *callee);

/* For a call that has been reported for another fault. */
void checker_mend_quietly(value *word);

/* Like the first, for what a stub returns, which may be an unboxed number. So this never stops. */
void checker_refuse_stale_result(value *result);

/* In the handler of a fault at that address. True if the access can be tried again. */
bool checker_explain_stale_access(uintptr_t address);

/* The kernel answers such a pointer with an error, and sends no signal. */
void checker_refuse_failed_system_call(void);

/* Whether the running stub has had such a failure. Its later calls should be left to succeed. */
bool checker_stub_has_failed(void);

#endif
