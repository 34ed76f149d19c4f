/* The checker's own implementation of boxroot.h, in place of the program's. */
#ifndef CHECKER_RULES_BOXROOTS_H
#define CHECKER_RULES_BOXROOTS_H

#include "runtime/runtime.h"

void checker_scan_boxroots(const struct rbx_scan *);

/* In the handler of a fault at that address. Stops the program if a deleted root was there. */
void checker_refuse_deleted_boxroot(uintptr_t address);

#endif
