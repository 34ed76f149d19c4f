/* Small jobs on strings. */
#ifndef DRIVER_BASE_TEXT_H
#define DRIVER_BASE_TEXT_H

#include "driver/base/list.h"

#define BLANKS " \t\r\n\f\v"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool same(const char *a, const char *b);

/* What follows `prefix` in `text`, or NULL if `text` does not start with it. */
const char *after(const char *text, const char *prefix);

/* Whether `text` is not empty and has only these characters. */
bool made_of(const char *text, const char *characters);
bool is_utf8(const char *text);
const char *as_utf8(const char *text); /* if it is not, with '?' for all but ASCII */

/* How many characters UTF-8 text has. */
int text_width(const char *text);

/* Cuts blanks off both ends, in place, and returns the new start. */
char *trim(char *text);

/* A copy with each byte passed through `change`, such as tolower. */
char *recased(const char *text, int (*change)(int));

/* Lower-case letters, digits, '_', '.' and '-' only, and short: safe in a file name or a URL. */
const char *slug(const char *text);

/* Control characters become spaces. */
const char *one_line(const char *text);

/* The items of a list as users type it, and the reverse. Commas and blanks separate them, unless
   after a backslash. */
struct list words_of(const char *text);
char *words_text(const struct list *words);

/* A command line that a shell reads back as these very words. */
char *shell_line(const struct list *words);

#endif
