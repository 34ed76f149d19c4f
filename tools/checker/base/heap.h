/* Which addresses are OCaml's. The answers are exact, so a rule needs no types. */
#ifndef CHECKER_BASE_HEAP_H
#define CHECKER_BASE_HEAP_H

#include "checker/base/runtime.h"

/* Before any of the others. */
void checker_find_static_data(void);

/* The constants that the compiler laid out in the executable, such as literal strings. */
bool checker_is_static(uintptr_t address);

/* Calls the function for each part of the range that is not static data. */
void checker_visit_outside_static(uintptr_t start, uintptr_t end,
                                  void (*visit)(uintptr_t start, uintptr_t end));

/* In the minor heap, the major heap or static data. Any thread may ask. */
bool checker_is_in_ocaml(uintptr_t address);

/* Needs the lock. Whether C code must expect what lies there to move. A constant counts, since a
 * stub that is given one could be given any value. One that was registered by name does not. */
bool checker_may_move(uintptr_t address);

/* Closures, objects and lazy values have rules of their own. */
static inline bool checker_is_plain(tag_t tag) {
  enum { FIRST_SPECIAL_TAG = 243 };
  return tag < FIRST_SPECIAL_TAG;
}

/* False if they cannot be read. */
bool checker_read_words(uintptr_t address, uintptr_t *words, size_t count);

#endif
