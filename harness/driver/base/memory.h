/* The driver's one rule for memory: nobody frees. What is allocated lives until the command ends,
   except inside a loop of very many turns, which puts each turn between memory_mark and
   memory_release. Allocation dies rather than fails. */
#ifndef DRIVER_BASE_MEMORY_H
#define DRIVER_BASE_MEMORY_H

#include "driver/base/fail.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *allocate(size_t count, size_t size);
#define NEW(type) ((type *)allocate(1, sizeof(type)))

char *copy(const char *text);

/* What printf would print. */
char *format(const char *pattern, ...) PRINTF_LIKE(1);

/* Adds a zeroed item to an array, which may start as NULL, and gives its address. One more zeroed
   item follows it. The array may move. */
#define PUSH(array, count)                                                                         \
  ((array) = with_room((array), (count), sizeof(__typeof__(*(array)))), &(array)[(count)++])
void *with_room(void *array, size_t count, size_t size);

/* Frees all that was allocated since the mark. An array from before it may grow meanwhile. */
size_t memory_mark(void);
void memory_release(size_t mark);

/* For a library that frees its own blocks. */
void *malloc_or_die(size_t size);

/* Spares a block from every release, and returns it. */
void *keep(void *block);

#endif
