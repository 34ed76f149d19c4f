/* The functions of a custom block must not allocate, call OCaml or release the lock, and its
 * finaliser must not raise either. */
#ifndef CHECKER_RULES_CUSTOM_H
#define CHECKER_RULES_CUSTOM_H

#include "checker/base/findings.h"
#include "checker/base/frame.h"

#include <caml/custom.h>

typedef void (*finaliser_function)(value);

/* When the program hands them to the runtime. The second gives the finaliser to use instead. */
void checker_follow_operations(struct custom_operations *);
finaliser_function checker_follow_finaliser(finaliser_function);

/* For a call that raises or is a collection point, while checker_frame has a finaliser. If this
 * returns, the call is one of the lock, and must be left out. */
void checker_refuse_in_finaliser(const struct call *);

/* For any other collection point that no stub of the program led to. True if it is reported. */
bool checker_refuse_in_operation(const struct place *);

/* Any word may be given. Whether it is the address of a bigarray's operations or of the program's;
 * and whether those have a finaliser too. */
bool checker_are_known(uintptr_t operations);
bool checker_are_finalising(uintptr_t operations);

#endif
