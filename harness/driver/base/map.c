#include "driver/base/base.h"

struct map_slot {
  const char *key;
  const void *value;
};

/* The key's slot, or the free one where it belongs. At least half of the slots are free. */
static struct map_slot *slot_of(const struct map *map, const char *key) {
  size_t i = text_digest(key) % map->room;
  while (map->slots[i].key && !same(map->slots[i].key, key))
    i = (i + 1) % map->room;
  return &map->slots[i];
}

void *map_get(const struct map *map, const char *key) {
  return map->count ? (void *)slot_of(map, key)->value : NULL;
}

void map_set(struct map *map, const char *key, const void *value) {
  if (2 * map->count >= map->room) {
    struct map old = *map;
    map->room = 2 * old.room + 7;
    map->slots = allocate(map->room, sizeof *map->slots);
    for (size_t i = 0; i < old.room; i++)
      if (old.slots[i].key)
        *slot_of(map, old.slots[i].key) = old.slots[i];
  }
  struct map_slot *slot = slot_of(map, key);
  if (!slot->key)
    map->count++;
  *slot = (struct map_slot){key, value};
}
