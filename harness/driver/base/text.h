/* Small jobs on strings. */
#ifndef DRIVER_BASE_TEXT_H
#define DRIVER_BASE_TEXT_H

#include "driver/base/list.h"

#include <stdbool.h>

#define BLANKS " \t\r\n\f\v"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool same(const char *a, const char *b);

/* What follows `prefix` in `text`, or NULL if `text` does not start with it. */
const char *after(const char *text, const char *prefix);

/* Whether `text` is not empty and has only these characters. */
bool made_of(const char *text, const char *characters);

/* Cuts blanks off both ends, in place, and returns the new start. */
char *trim(char *text);

/* A command line that a shell reads back as these very words. The caller frees it. */
char *shell_line(const struct list *words);

#endif
