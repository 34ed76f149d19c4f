/* The roots, in shards that each have a lock, so that domains seldom wait for each other. A root's
 * shard follows from its kind and its region of memory, which lets a scan read neighbours together.
 *
 * A scan runs while no domain runs its program. But a thread without a domain may make a call at
 * any time, and so may a custom finaliser, which OCaml 5's minor GC runs on any domain. Either may
 * free a slot as soon as it has removed it. So:
 *
 * - A shard is used only under its lock. So are its slots, by a scan.
 * - No finaliser runs under a lock, and nothing is raised.
 * - Only a scan of the major GC holds more than one lock. No two of those wait for each other. */
#ifndef RBX_DROPIN_TABLE_H
#define RBX_DROPIN_TABLE_H

#include "dropin/lock.h"
#include "dropin/mirrors.h"
#include "dropin/set.h"

enum rbx_root_kind { RBX_PLAIN, RBX_GENERATIONAL };

enum {
  RBX_SHARD_BITS = 5,
  RBX_SHARDS_OF_A_KIND = 1 << RBX_SHARD_BITS,
  RBX_SHARDS = 2 * RBX_SHARDS_OF_A_KIND,
};
_Static_assert(RBX_SHARDS <= 64, "a set of shards is one word");

struct rbx_shard {
  _Alignas(128) atomic_bool lock;
  bool is_due;        /* the next minor GC will scan it: see minor_scan.h */
  unsigned promoters; /* minor scans that have let go of the lock, and rely on the places */
  struct rbx_set set;
  struct rbx_mirrors mirrors;
  _Atomic uintptr_t last_cycle; /* the last in which a domain took it, to start marking; no lock */
};

/* Those of the plain roots come first. */
RBX_INTERNAL struct rbx_shard rbx_shards[RBX_SHARDS];

static inline struct rbx_shard *rbx_shard_of(const value *slot, enum rbx_root_kind kind) {
  struct rbx_shard *first = &rbx_shards[(size_t)kind * RBX_SHARDS_OF_A_KIND];
  return first + (rbx_hash_of_region(slot) >> (32 - RBX_SHARD_BITS));
}

static inline bool rbx_shard_is_plain(const struct rbx_shard *shard) {
  return shard < rbx_shards + RBX_SHARDS_OF_A_KIND;
}

#endif
