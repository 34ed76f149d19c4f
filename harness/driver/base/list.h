/* A growing list of strings, which it owns. `struct list names = {0}` is empty. */
#ifndef DRIVER_BASE_LIST_H
#define DRIVER_BASE_LIST_H

#include "driver/base/fail.h"

#include <stdbool.h>
#include <stddef.h>

struct list {
  char **items; /* ends with NULL once anything was added, so it serves as an argv */
  size_t count;
};

/* Each adds copies. */
void list_add(struct list *, const char *text);
void list_add_format(struct list *, const char *pattern, ...) PRINTF_LIKE(2);
void list_add_new(struct list *, const char *text); /* unless it is there already */
void list_extend(struct list *, const struct list *more);

/* A list of the arguments. */
#define LIST(...) list_of((const char *const[]){__VA_ARGS__, NULL})
struct list list_of(const char *const *until_null);

/* The non-empty pieces of `text` between any of the characters of `separators`. */
struct list list_split(const char *text, const char *separators);

bool list_has(const struct list *, const char *text);
void list_remove(struct list *, const char *text);
char *list_join(const struct list *, const char *separator); /* the caller frees it */
void list_free(struct list *);

/* Prints `before` and the joined list as one line, and frees the list. */
void list_print(const char *before, struct list, const char *separator);

#endif
