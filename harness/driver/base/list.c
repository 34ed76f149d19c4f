#include "driver/base/list.h"

#include "driver/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void adopt(struct list *list, char *text) {
  /* Room doubles each time the count reaches a power of two. */
  if ((list->count & (list->count - 1)) == 0)
    list->items = xrealloc(list->items, (2 * list->count + 2) * sizeof *list->items);
  list->items[list->count++] = text;
  list->items[list->count] = NULL;
}

void list_add(struct list *list, const char *text) { adopt(list, xstrdup(text)); }

void list_add_format(struct list *list, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  adopt(list, vformat(pattern, arguments));
  va_end(arguments);
}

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
  for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
    size_t length = strcspn(text, separators);
    list_add_format(&list, "%.*s", (int)length, text);
    text += length;
  }
  return list;
}

static size_t position(const struct list *list, const char *text) {
  size_t i = 0;
  while (i < list->count && strcmp(list->items[i], text) != 0)
    i++;
  return i;
}

bool list_has(const struct list *list, const char *text) {
  return position(list, text) < list->count;
}

void list_remove(struct list *list, const char *text) {
  size_t i = position(list, text);
  if (i == list->count)
    return;
  free(list->items[i]);
  memmove(&list->items[i], &list->items[i + 1], (list->count-- - i) * sizeof *list->items);
}

char *list_join(const struct list *list, const char *separator) {
  size_t size = 1;
  for (size_t i = 0; i < list->count; i++)
    size += strlen(separator) + strlen(list->items[i]);
  char *text = xcalloc(size, 1), *end = text;
  for (size_t i = 0; i < list->count; i++)
    end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
  return text;
}

void list_print(const char *before, struct list list, const char *separator) {
  char *line = list_join(&list, separator);
  printf("%s%s\n", before, line);
  free(line);
  list_free(&list);
}

void list_free(struct list *list) {
  for (size_t i = 0; i < list->count; i++)
    free(list->items[i]);
  free(list->items);
  *list = (struct list){0};
}
