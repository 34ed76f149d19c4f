/* Sets of slots, by address. Slots that lie close together share a group, with a bit for each.
 *
 * Removing a root only clears a bit. Groups keep their numbers until a resize drops the
 * empty ones, so a scan can go on while finalisers remove roots. A zeroed table is empty. */
#ifndef RBX_DROPIN_TABLE_H
#define RBX_DROPIN_TABLE_H

#include "runtime/runtime.h"

struct rbx_group {
  uintptr_t base;               /* bit i stands for the slot at base + 8 i */
  uint64_t plain, generational; /* as in the runtime, a slot may be in both */
  uint64_t young;               /* those of `generational` that may hold a young value */
  uint32_t next;                /* in its bucket: a group's number plus one, or 0 */
  bool is_watched;
};

struct rbx_table {
  struct rbx_group *groups; /* oldest first */
  uint32_t *buckets;        /* like `next` */
  uint32_t *watched;        /* once each: all groups with a plain or young root, and maybe more */
  size_t count, watched_count;
  size_t capacity; /* of each array: 0 or a power of two */
};

enum { RBX_GROUP_SLOTS = 64 };

/* The low bits stay, so that a slot in a packed struct has a group too. */
static inline uintptr_t rbx_base_of(const value *slot) {
  return (uintptr_t)slot & ~((RBX_GROUP_SLOTS - 1) * sizeof(value));
}

static inline uint64_t rbx_bit_of(const value *slot) {
  return (uint64_t)1 << ((uintptr_t)slot / sizeof(value) % RBX_GROUP_SLOTS);
}

static inline value *rbx_slot_at(uintptr_t base, uint64_t index) {
  return (value *)(base + index * sizeof(value));
}

static inline uint32_t *rbx_bucket_of(const struct rbx_table *table, uintptr_t base) {
  uint64_t hash = (base * 0x9e3779b97f4a7c15U) >> 32;
  return &table->buckets[hash * table->capacity >> 32];
}

/* NULL if the slot has no group. */
static inline struct rbx_group *rbx_table_find(const struct rbx_table *table, const value *slot) {
  if (RBX_UNLIKELY(table->capacity == 0))
    return NULL;
  uintptr_t base = rbx_base_of(slot);
  for (uint32_t link = *rbx_bucket_of(table, base); link != 0;) {
    struct rbx_group *group = &table->groups[link - 1];
    if (RBX_LIKELY(group->base == base))
      return group;
    link = group->next;
  }
  return NULL;
}

static inline void rbx_table_watch(struct rbx_table *table, struct rbx_group *group) {
  if (RBX_LIKELY(group->is_watched))
    return;
  group->is_watched = true;
  table->watched[table->watched_count++] = (uint32_t)(group - table->groups);
}

/* Makes a group for a slot that has none, or returns NULL if memory is short. Groups may move. */
struct rbx_group *rbx_table_add(struct rbx_table *table, const value *slot, bool may_renumber);

/* Keeps watching only the groups that have a plain or young root. */
void rbx_table_prune_watched(struct rbx_table *table);

/* Gives memory back if most groups are empty. Renumbers them. */
void rbx_table_shrink(struct rbx_table *table);

#endif
