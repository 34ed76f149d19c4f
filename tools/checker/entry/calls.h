/* Checks the calls of the functions in api_functions.h. x86_64.c calls these. */
#ifndef CHECKER_ENTRY_CALLS_H
#define CHECKER_ENTRY_CALLS_H

#include "checker/base/frame.h"

/* True if it has made the call too, and then sets `result`. */
bool checker_call(struct call *, value *result);

/* The table's handlers. */
value checker_allocate(struct call *), checker_allocate_tuple(struct call *),
    checker_allocate_small(struct call *), checker_allocate_major(struct call *),
    checker_allocate_custom(struct call *), checker_allocate_final(struct call *),
    checker_allocate_array(struct call *), checker_marshal(struct call *);

#endif
