/* Lets the program go on through a poisoned pointer. Its registers may hold any function of that
 * pointer, so they are left alone: a copy of the true page is mapped where the pointer leads. */
#ifndef CHECKER_RULES_MIRROR_H
#define CHECKER_RULES_MIRROR_H

#include <stdbool.h>
#include <stdint.h>

/* False if the page cannot be mapped. */
bool checker_mirror(uintptr_t poisoned);

/* Takes this thread's copies away, and passes on what was written to them. */
void checker_end_mirrors(void);

#endif
