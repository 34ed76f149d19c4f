#include "driver/base/base.h"

void list_add(struct list *list, const char *text) { *PUSH(list->items, list->count) = text; }

void list_add_new(struct list *list, const char *text) {
  if (!list_has(list, text))
    list_add(list, text);
}

void list_extend(struct list *list, const struct list *more) {
  for (size_t i = 0; i < more->count; i++)
    list_add(list, more->items[i]);
}

struct list list_of(const char *const *until_null) {
  struct list list = {0};
  for (; *until_null; until_null++)
    list_add(&list, *until_null);
  return list;
}

struct list list_split(const char *text, const char *separators) {
  struct list list = {0};
  char *rest = copy(text);
  while (rest) {
    const char *piece = strsep(&rest, separators);
    if (*piece)
      list_add(&list, piece);
  }
  return list;
}

struct list list_of_nul_ended(const char *bytes, size_t size) {
  struct list list = {0};
  for (size_t at = 0; at < size; at += strlen(bytes + at) + 1)
    list_add(&list, bytes + at);
  return list;
}

size_t list_index(const struct list *list, const char *text) {
  size_t i = 0;
  while (i < list->count && strcmp(list->items[i], text) != 0)
    i++;
  return i;
}

bool list_has(const struct list *list, const char *text) {
  return list_index(list, text) < list->count;
}

void list_remove(struct list *list, const char *text) {
  size_t i = list_index(list, text);
  if (i == list->count)
    return;
  size_t following = list->count - i; /* with the final NULL */
  memmove(&list->items[i], &list->items[i + 1], following * sizeof *list->items);
  list->count--;
}

char *list_join(const struct list *list, const char *separator) {
  size_t size = 1;
  for (size_t i = 0; i < list->count; i++)
    size += strlen(separator) + strlen(list->items[i]);
  char *text = allocate(size, 1), *end = text;
  for (size_t i = 0; i < list->count; i++) {
    if (i > 0)
      end = stpcpy(end, separator);
    end = stpcpy(end, list->items[i]);
  }
  return text;
}

const char *pair_value(const struct pair *pairs, size_t count, const char *key) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(pairs[i].key, key) == 0)
      return pairs[i].value;
  return NULL;
}
