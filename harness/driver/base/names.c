#include "driver/base/base.h"

/* Only this many characters of a name are compared or shown. */
enum { LONGEST = 64 };

static size_t edit_distance(const char *from, const char *to) {
  size_t width = strnlen(to, LONGEST), height = strnlen(from, LONGEST), row[LONGEST + 1];
  for (size_t x = 0; x <= width; x++)
    row[x] = x;
  for (size_t y = 0; y < height; y++) {
    size_t diagonal = row[0]++;
    for (size_t x = 0; x < width; x++) {
      bool alike = tolower((unsigned char)from[y]) == tolower((unsigned char)to[x]);
      size_t change = alike ? diagonal : diagonal + 1;
      diagonal = row[x + 1];
      row[x + 1] = MIN(change, MIN(row[x], row[x + 1]) + 1);
    }
  }
  return row[width];
}

const char *nearest_name(const char *name, const struct list *choices) {
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  for (size_t i = 0; i < choices->count; i++) {
    size_t distance = edit_distance(name, choices->items[i]);
    if (distance < least) {
      least = distance;
      nearest = choices->items[i];
    }
  }
  return nearest;
}

size_t require_known(const char *where, const char *kind, const char *name,
                     const struct list *choices) {
  if (list_has(choices, name))
    return list_index(choices, name);
  const char *place = where ? where : "", *colon = where ? ": " : "";
  if (choices->count == 0)
    die("%s%sunknown %s '%.*s'; there is none to choose from", place, colon, kind, LONGEST, name);
  die("%s%sunknown %s '%.*s'; did you mean '%s'? Choose from: %s", place, colon, kind, LONGEST,
      name, nearest_name(name, choices), list_join(choices, ", "));
}

struct list known_names(const char *where, const char *kind, const char *text,
                        const struct list *choices) {
  struct list names = words_of(text);
  if (names.count == 0)
    require_known(where, kind, "", choices);
  for (size_t i = 0; i < names.count; i++)
    require_known(where, kind, names.items[i], choices);
  return names;
}
