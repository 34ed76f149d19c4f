/* A growing list of strings, which it does not copy. `struct list names = {0}` is empty. */
#ifndef DRIVER_BASE_LIST_H
#define DRIVER_BASE_LIST_H

#include "driver/base/memory.h"

#include <stdbool.h>

struct list {
  const char **items; /* ends with NULL once anything was added, so it serves as an argv */
  size_t count;
};

void list_add(struct list *, const char *text);
#define list_add_format(list, ...) list_add((list), format(__VA_ARGS__))
void list_add_new(struct list *, const char *text); /* unless it is there already */
void list_extend(struct list *, const struct list *more);

/* A list of the arguments. */
#define LIST(...) list_of((const char *const[]){__VA_ARGS__, NULL})
struct list list_of(const char *const *until_null);

/* The non-empty pieces of `text` between any of the characters of `separators`. */
struct list list_split(const char *text, const char *separators);

/* The count if the text is not there. */
size_t list_index(const struct list *, const char *text);
bool list_has(const struct list *, const char *text);
void list_remove(struct list *, const char *text);
char *list_join(const struct list *, const char *separator);

struct pair {
  const char *key, *value;
};

/* NULL if no pair has the key. */
const char *pair_value(const struct pair *, size_t count, const char *key);

#endif
