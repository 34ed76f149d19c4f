#include "dropin/set.h"

#include <stdlib.h>

RBX_INTERNAL_DEFINITION value rbx_no_slot = Val_unit;

/* False if memory is short. */
static bool make_empty_set(struct rbx_set *set, size_t places) {
  enum { HASH_BITS = 32 };
  unsigned bits = __builtin_ctz(RBX_LEAST_CAPACITY);
  while (((size_t)1 << bits) < places)
    bits++;
  if (bits >= HASH_BITS)
    return false;
  *set = (struct rbx_set){.capacity = (rbx_place)1 << bits, .end = 1, .shift = HASH_BITS - bits};
  set->slots = calloc(set->capacity, sizeof *set->slots + sizeof *set->next + sizeof *set->buckets +
                                         sizeof *set->entries);
  if (set->slots == NULL)
    return false;
  set->next = (rbx_place *)(set->slots + set->capacity);
  set->buckets = set->next + set->capacity;
  set->entries = (struct rbx_entry *)(set->buckets + set->capacity);
  set->slots[0] = &rbx_no_slot;
  return true;
}

/* Gives the set the least capacity that leaves a place to spare. Its slots keep their order. */
static bool rebuild_set(struct rbx_set *set) {
  struct rbx_set packed;
  if (!make_empty_set(&packed, set->count + 2))
    return false;
  for (rbx_place old = 1; old < set->end; old++) {
    if (set->slots[old] == &rbx_no_slot)
      continue;
    rbx_place place = packed.end++, *bucket = rbx_bucket_of(&packed, set->slots[old]);
    packed.slots[place] = set->slots[old];
    packed.next[place] = *bucket;
    *bucket = place;
    packed.entries[place].is_old = set->entries[old].is_old;
    if (set->entries[old].is_queued)
      rbx_set_enqueue(&packed, place);
  }
  packed.count = set->count;
  free(set->slots);
  *set = packed;
  return true;
}

/* No place is free, so no slot moves. Few are opened at a time, since scans read the free ones. */
bool rbx_set_grow(struct rbx_set *set) {
  if (set->end == set->capacity && !rebuild_set(set))
    return false;
  rbx_place first = set->end;
  set->end = (first / RBX_LEAST_CAPACITY + 1) * RBX_LEAST_CAPACITY;
  for (rbx_place place = set->end - 1; place >= first; place--) {
    set->slots[place] = &rbx_no_slot;
    set->next[place] = set->free;
    set->free = place;
  }
  return true;
}

void rbx_set_shrink(struct rbx_set *set) {
  if (rbx_set_is_sparse(set))
    rebuild_set(set);
}

void rbx_set_free(struct rbx_set *set) {
  free(set->slots);
  *set = (struct rbx_set){0};
}
