/* Follows each thread between OCaml and C. x86_64.c calls these. */
#ifndef CHECKER_ENTRY_STUBS_H
#define CHECKER_ENTRY_STUBS_H

#include "checker/base/frame.h"

void checker_stub_starts(uintptr_t stub, uintptr_t return_to, uintptr_t stack,
                         const value arguments[IN_REGISTERS]);

/* Gives `return_to`. */
uintptr_t checker_stub_ends(value *result);

#endif
