/* Where a store gets its pools. They are cut from chunks that the store has to itself, so no lock
 * is taken. Every function is the owner's. */
#ifndef RBX_ARENA_H
#define RBX_ARENA_H

#include "core/pools.h"

#ifndef CHUNK_LOG_SIZE
#define CHUNK_LOG_SIZE 22
#endif
_Static_assert(CHUNK_LOG_SIZE >= POOL_LOG_SIZE && CHUNK_LOG_SIZE <= 30,
               "CHUNK_LOG_SIZE must be from POOL_LOG_SIZE to 30");

struct rbx_arena {
  struct rbx_store *store;
  struct rbx_ring chunks;    /* only the first can have uninitialised pools left to cut */
  struct rbx_ring free;      /* pools that were given back */
  struct rbx_ring abandoned; /* chunks that teardown could not release yet */
};

RBX_INTERNAL void rbx_arena_init(struct rbx_arena *arena, struct rbx_store *store);

/* A pool in a ring of its own, with only its struct rbx_pool initialised; NULL if memory is short.
 */
RBX_INTERNAL void *rbx_arena_take(struct rbx_arena *arena);

/* Takes an empty pool out of its ring and back. */
RBX_INTERNAL void rbx_arena_give(struct rbx_arena *arena, struct rbx_pool *pool);

/* At RBX_SCAN_MARK: returns to the system each chunk none of whose pools is taken. */
RBX_INTERNAL void rbx_arena_trim(struct rbx_arena *arena);

/* At teardown: disowns every pool and drops the deferred deletes. If roots are left, the addresses
 * stay mapped, reading as zero, until those are deleted (remains.h). If the runtime may still visit
 * slots, they stay as they are until the next trim. */
RBX_INTERNAL void rbx_arena_abandon(struct rbx_arena *arena, uint64_t roots_left,
                                    bool runtime_may_visit);

/* Adds the free pools to a class, and the uninitialised ones to the mapped bytes. */
RBX_INTERNAL void rbx_arena_census(const struct rbx_arena *arena, struct boxroot_census *census,
                                   int class, uint64_t pool_slots);

/* Checks the chunks, given how many pools the strategy holds. */
RBX_INTERNAL void rbx_arena_check(const struct rbx_arena *arena, uint64_t taken);

#endif
