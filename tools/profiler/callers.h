/* Who called the function that makes a root. Reading the stack takes microseconds, so it is done
 * for a site's first roots and for ever fewer of the rest, each of which then stands for several.
 */
#ifndef PROFILER_CALLERS_H
#define PROFILER_CALLERS_H

#include "journal/journal.h"

/* How many roots the site's root of this number stands for, from 1 on; mostly 0. */
uint64_t profiler_weight_of(uint64_t number);

/* The calls that led to the function with this return address, the innermost first: the first in C
 * code, if one comes before any in OCaml code, and then those. False if there is none. */
bool profiler_find_callers(uintptr_t return_address, uint64_t callers[JOURNAL_DEPTH]);

#endif
