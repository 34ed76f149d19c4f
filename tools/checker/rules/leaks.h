/* A global root is *lost* if nothing leads to its memory any more, except through the root itself.
 * Nobody can then remove it. */
#ifndef CHECKER_RULES_LEAKS_H
#define CHECKER_RULES_LEAKS_H

#include <stdint.h>

/* As the program exits, with its frames from `stack` up. It runs no finaliser, and changes nothing
 * that the program can see. */
void checker_look_for_leaks(uintptr_t stack);

#endif
