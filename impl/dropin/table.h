/* Sets of slots, as a bit for each word of the memory that they lie in.
 *
 * A group is 64 words, a leaf 64 groups, and a zone 64 leaves: 2 MiB. A zone's record is found by
 * hashing, and all else by the address's bits. Each kind of root has zones of its own, and so has
 * each misalignment, for a slot in a packed struct.
 *
 * No call takes a lock to use the table. A zone is published complete, and then never moves, leaves
 * the table or stands for other addresses. So a thread may be held up anywhere, for any time, and
 * what it has found is still right. Only the memory of an empty zone's leaves is given back, and
 * zeros are an empty leaf: all that a late removal can do to one is to call it stale.
 *
 * `written` and `stale` lead scans to the groups that need them: a leaf has a bit for each group,
 * and a zone for each leaf. A call changes the root, then the leaf's bit, then the zone's. A scan
 * takes the zone's bit, then the leaf's, and then reads the roots. So it sees the change, or the
 * bits are left for the next scan. */
#ifndef RBX_DROPIN_TABLE_H
#define RBX_DROPIN_TABLE_H

#include "core/mirror_chain.h"
#include "dropin/lock.h"

enum rbx_root_kind { RBX_PLAIN, RBX_GENERATIONAL };

enum {
  RBX_FAN = 64,
  RBX_GROUP_BYTES = RBX_FAN * sizeof(value),
  RBX_LEAF_BYTES = RBX_FAN * RBX_GROUP_BYTES,
  RBX_ZONE_BYTES = RBX_FAN * RBX_LEAF_BYTES,
  RBX_BUCKETS = 8192,
};

/* Fields that are not atomic are constant, or belong to the domain that is scanning the zone. */
struct rbx_leaf {
  /* May hold a young value, or a new root. A plain root's group stays so until it is empty. */
  _Alignas(64) rbx_bits written;
  rbx_bits stale;   /* the mirror may differ from these groups, or lack some of their values */
  int32_t unplaced; /* roots that minor scans saw outside their rows, with repeats, less a debt */
  struct rbx_mirror mirror;
  rbx_bits roots[RBX_FAN];
  uint16_t rows[RBX_FAN + 1]; /* group i has the mirror's values from rows[i] up to rows[i + 1] */
};

struct rbx_zone {
  uintptr_t key;
  struct rbx_zone *next_in_bucket, *next_of_kind;
  rbx_bits written, stale;
  atomic_bool lock; /* see lock.h */

  atomic_bool is_due;           /* on a list of minor_scan.c, or being scanned from it */
  _Atomic int domain;           /* the last to make it due, whose cache may have its slots */
  struct rbx_zone *next_due;    /* belongs to whoever set is_due, and then to that list */
  _Atomic uintptr_t last_cycle; /* the last in which a domain took it, to start marking */

  uint64_t mirrored, waiting; /* leaves that have a mirror, and that may need a new one */
  struct rbx_mirror_chain chain;
  bool leaves_take_memory;

  struct rbx_leaf leaves[RBX_FAN];
};

struct rbx_table {
  struct rbx_zone *_Atomic zones[2]; /* of each kind, newest first */
  struct rbx_zone *_Atomic buckets[RBX_BUCKETS];
};

/* The address of the zone's first slot, with the kind in a bit that this leaves free. */
static inline uintptr_t rbx_zone_key(const value *slot, enum rbx_root_kind kind) {
  return ((uintptr_t)slot & ~(RBX_ZONE_BYTES - sizeof(value))) | kind * sizeof(value);
}

static inline enum rbx_root_kind rbx_kind_of_zone(const struct rbx_zone *zone) {
  return zone->key / sizeof(value) % 2 != 0 ? RBX_GENERATIONAL : RBX_PLAIN;
}

static inline value *rbx_slots_of(const struct rbx_zone *zone, size_t leaf, size_t group) {
  return (value *)(zone->key & ~sizeof(value)) + (leaf * RBX_FAN + group) * RBX_FAN;
}

static inline uint64_t rbx_bit(size_t index) { return (uint64_t)1 << index; }

/* Where a slot lies in its zone. */
struct rbx_place {
  size_t leaf, group, word;
};

static inline struct rbx_place rbx_place_of(const value *slot) {
  uintptr_t address = (uintptr_t)slot;
  return (struct rbx_place){address / RBX_LEAF_BYTES % RBX_FAN, address / RBX_GROUP_BYTES % RBX_FAN,
                            address / sizeof(value) % RBX_FAN};
}

static inline bool rbx_zone_has(const struct rbx_zone *zone, const value *slot) {
  struct rbx_place at = rbx_place_of(slot);
  return (zone->leaves[at.leaf].roots[at.group] & rbx_bit(at.word)) != 0;
}

/* Starts the cache misses, so that they overlap. Inlined by force: GCC drops a call that does
 * nothing but prefetch. */
static RBX_ALWAYS_INLINE void rbx_prefetch_roots(const struct rbx_zone *zone, size_t leaf,
                                                 uint64_t groups) {
  enum { FOR_READING = 0, INTO_L2 = 2 };
  RBX_FOR_EACH_BIT (group, groups)
    RBX_FOR_EACH_BIT (word, zone->leaves[leaf].roots[group])
      __builtin_prefetch(rbx_slots_of(zone, leaf, group) + word, FOR_READING, INTO_L2);
}

/* Tests each level: whoever set the leaf's bit may be yet to set the zone's. */
static inline void rbx_note_stale(struct rbx_zone *zone, size_t leaf, uint64_t groups) {
  rbx_bits_ensure(&zone->leaves[leaf].stale, groups);
  rbx_bits_ensure(&zone->stale, rbx_bit(leaf));
}

static inline size_t rbx_bucket_of(const value *slot, enum rbx_root_kind kind) {
  return ((uintptr_t)slot / RBX_ZONE_BYTES * 2 + kind) % RBX_BUCKETS;
}

static inline struct rbx_zone *rbx_find_from(struct rbx_zone *zone, uintptr_t key) {
  while (RBX_LIKELY(zone != NULL) && RBX_UNLIKELY(zone->key != key))
    zone = zone->next_in_bucket;
  return zone;
}

/* NULL if the slot has no zone of that kind. */
static inline struct rbx_zone *rbx_table_find(const struct rbx_table *table, const value *slot,
                                              enum rbx_root_kind kind) {
  return rbx_find_from(table->buckets[rbx_bucket_of(slot, kind)], rbx_zone_key(slot, kind));
}

/* Finds the zone or makes it. NULL if memory is short. */
RBX_INTERNAL struct rbx_zone *rbx_table_add(struct rbx_table *table, const value *slot,
                                            enum rbx_root_kind kind);

/* For a zone with no root and no mirror, under its lock, as marking starts. */
RBX_INTERNAL void rbx_zone_discard_leaves(struct rbx_zone *zone);

/* Nothing else may be using the table, which is then empty. */
RBX_INTERNAL void rbx_table_free(struct rbx_table *table);

#endif
