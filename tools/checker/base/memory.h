/* Finds the memory of the process that is neither the runtime's variables nor the checker's. */
#ifndef CHECKER_BASE_MEMORY_H
#define CHECKER_BASE_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

typedef void range_visitor(uintptr_t start, uintptr_t end);

/* The variables of the C code that is linked with the runtime. */
void checker_visit_variables(range_visitor *);

/* Each word that may be a pointer of the program's, in any private memory but this thread's
 * stack below `stack`. `where` is its address. False if some could not be read. */
bool checker_visit_all_words(uintptr_t stack, void (*visit)(uintptr_t word, uintptr_t where));

#endif
