#include "driver/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
  if (!block)
    die("out of memory");
  return block;
}

void *xmalloc(size_t size) { return xrealloc(NULL, size); }
void *xcalloc(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }
void *xrealloc(void *block, size_t size) { return checked(realloc(block, size ? size : 1)); }
char *xstrdup(const char *text) { return checked(strdup(text)); }

char *vformat(const char *pattern, va_list arguments) {
  char *text;
  return checked(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = vformat(pattern, arguments);
  va_end(arguments);
  return text;
}
