/* Allocation that dies rather than fails. The caller frees each result. */
#ifndef DRIVER_BASE_MEMORY_H
#define DRIVER_BASE_MEMORY_H

#include "driver/base/fail.h"

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *xmalloc(size_t size);
void *xcalloc(size_t count, size_t size);
void *xrealloc(void *block, size_t size);
char *xstrdup(const char *text);

/* What printf would print. */
char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *vformat(const char *pattern, va_list arguments);

#endif
