/* A hash table from strings, which it does not copy, to pointers. `struct map m = {0}` is empty. */
#ifndef DRIVER_BASE_MAP_H
#define DRIVER_BASE_MAP_H

#include <stddef.h>

struct map {
  struct map_slot *slots;
  size_t count, room;
};

/* NULL if the key is not there. */
void *map_get(const struct map *, const char *key);
void map_set(struct map *, const char *key, const void *value);

#endif
