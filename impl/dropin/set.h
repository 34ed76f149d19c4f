/* A set of slots, for one thread at a time.
 *
 * Each slot has a *place*, its index in an array that scans read from end to end. A hash table
 * finds the place of a slot. A place that is given up is the next to be used, and slots change
 * places only when the set shrinks. So time and memory follow the number of slots, wherever they
 * lie. All zeros is an empty set. */
#ifndef RBX_DROPIN_SET_H
#define RBX_DROPIN_SET_H

#include "runtime/global_roots.h"

/* Place 0 is never used, and ends a list. */
typedef uint32_t rbx_place;

enum { RBX_LEAST_CAPACITY = 8 };

/* What the minor GC knows of a place. */
struct rbx_entry {
  rbx_place next_queued;
  bool is_queued;
  bool is_old; /* the runtime would have this generational root in its list of old ones */
};

/* The four arrays are one allocation. */
struct rbx_set {
  size_t count;
  value **slots;   /* a free place has rbx_no_slot */
  rbx_place *next; /* of each place: in its bucket, or among the free ones */
  rbx_place *buckets;
  struct rbx_entry *entries;
  rbx_place capacity; /* of each array: 0, or a power of two */
  rbx_place end;      /* the places from here on are not yet in use, not even as free ones */
  rbx_place free;
  rbx_place queue; /* the places that a minor scan must read; some may have been given up since */
  unsigned shift;  /* leaves of a hash the bits that choose a bucket */
};

/* Holds unit, so that a scan need not tell free places from others. */
RBX_INTERNAL value rbx_no_slot;

#define RBX_GOLDEN_RATIO 0x9E3779B1u

/* The same for all slots of a region of 64 MiB, which is what glibc's malloc gives to one thread.
 * Its high bits are the best. */
static inline uint32_t rbx_hash_of_region(const value *slot) {
  return (uint32_t)((uintptr_t)slot >> 26) * RBX_GOLDEN_RATIO;
}

/* The set must have a capacity. */
static inline rbx_place *rbx_bucket_of(const struct rbx_set *set, const value *slot) {
  uint32_t hash = (rbx_hash_of_region(slot) ^ (uint32_t)(uintptr_t)slot) * RBX_GOLDEN_RATIO;
  return &set->buckets[hash >> set->shift];
}

/* The link that holds the slot's place, or else the 0 at the end of its bucket. */
static inline rbx_place *rbx_set_link(const struct rbx_set *set, const value *slot) {
  rbx_place *link = rbx_bucket_of(set, slot);
  while (RBX_UNLIKELY(*link != 0 && set->slots[*link] != slot))
    link = &set->next[*link];
  return link;
}

/* 0 if the set lacks the slot. */
static inline rbx_place rbx_set_find(const struct rbx_set *set, const value *slot) {
  if (set->count == 0)
    return 0;
  return *rbx_set_link(set, slot);
}

/* Adds a slot at the empty link to it. The set must have a free place. */
static inline rbx_place rbx_set_add(struct rbx_set *set, rbx_place *link, value *slot) {
  rbx_place place = set->free;
  rbx_place *next = set->next;
  set->free = next[place];
  next[place] = 0;
  set->count++;
  set->slots[place] = slot;
  *link = place;
  return place;
}

static inline void rbx_set_remove(struct rbx_set *set, const value *slot) {
  if (RBX_UNLIKELY(set->count == 0))
    return;
  rbx_place *link = rbx_set_link(set, slot), place = *link;
  if (RBX_UNLIKELY(place == 0))
    return;
  rbx_place *next = set->next, follower = next[place];
  set->slots[place] = &rbx_no_slot;
  next[place] = set->free;
  *link = follower;
  set->free = place;
  set->count--;
}

static inline void rbx_set_enqueue(struct rbx_set *set, rbx_place place) {
  struct rbx_entry *entry = &set->entries[place];
  if (entry->is_queued)
    return;
  entry->is_queued = true;
  entry->next_queued = set->queue;
  set->queue = place;
}

/* The queue must not be empty. */
static inline rbx_place rbx_set_dequeue(struct rbx_set *set) {
  rbx_place place = set->queue;
  set->queue = set->entries[place].next_queued;
  set->entries[place].is_queued = false;
  return place;
}

/* For a scan that is at this place: starts the cache miss of a later slot, so that they overlap.
 * Inlined by force, since GCC drops a call that does nothing but prefetch. */
static RBX_ALWAYS_INLINE void rbx_prefetch_slot(value *const *slots, size_t place, size_t end) {
  enum { AHEAD = 32 };
  if (place + AHEAD < end)
    __builtin_prefetch(slots[place + AHEAD]);
}

/* Gives free places to a set that has none. False if memory is short. */
RBX_INTERNAL bool rbx_set_grow(struct rbx_set *set);

/* Whether rbx_set_shrink has anything to do. */
static inline bool rbx_set_is_sparse(const struct rbx_set *set) {
  return set->capacity > RBX_LEAST_CAPACITY && set->capacity > 3 * set->count;
}

/* Moves the slots of a sparse set to the first places of a smaller one, unless memory is short. */
RBX_INTERNAL void rbx_set_shrink(struct rbx_set *set);

RBX_INTERNAL void rbx_set_free(struct rbx_set *set);

#endif
