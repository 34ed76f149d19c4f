#include "core/arena.h"

#include <stdlib.h>

#include "core/census.h"
#include "core/counters.h"
#include "core/debug.h"
#include "runtime/platform.h"

enum { POOLS_PER_CHUNK = 1 << (CHUNK_LOG_SIZE - POOL_LOG_SIZE) };

/* The extra pool's worth, never touched, is room to align the first pool. */
static const size_t mapping_size = ((size_t)POOLS_PER_CHUNK + 1) * RBX_POOL_SIZE;

struct rbx_chunk {
  struct rbx_ring link;
  char *mapping;
  unsigned cut, taken; /* pools: those ever handed out, and those of them that are not free */
  struct rbx_remains *remains; /* from teardown: what the chunk has one hold on */
  bool has_stale_roots;
};

static struct rbx_chunk *chunk_at(const struct rbx_ring *link) { return (struct rbx_chunk *)link; }

static struct rbx_pool *nth_pool(const struct rbx_chunk *chunk, size_t index) {
  return rbx_pool_of(chunk->mapping + (index + 1) * RBX_POOL_SIZE - 1);
}

void rbx_arena_init(struct rbx_arena *arena, struct rbx_store *store) {
  arena->store = store;
  rbx_ring_init(&arena->chunks);
  rbx_ring_init(&arena->free);
  rbx_ring_init(&arena->abandoned);
}

static struct rbx_chunk *new_chunk(struct rbx_arena *arena) {
  struct rbx_chunk *chunk = calloc(1, sizeof *chunk);
  if (chunk == NULL)
    return NULL;
  chunk->mapping = rbx_map(mapping_size);
  if (chunk->mapping == NULL) {
    free(chunk);
    return NULL;
  }
  rbx_ring_push_front(&arena->chunks, &chunk->link);
  rbx_level_raise(&rbx_chunk_level);
  return chunk;
}

static struct rbx_pool *cut_pool(struct rbx_arena *arena) {
  struct rbx_chunk *chunk = chunk_at(arena->chunks.next);
  if (rbx_ring_is_empty(&arena->chunks) || chunk->cut == POOLS_PER_CHUNK)
    chunk = new_chunk(arena);
  if (chunk == NULL)
    return NULL;
  struct rbx_pool *pool = nth_pool(chunk, chunk->cut++);
  pool->chunk = chunk;
  pool->owner = rbx_key_of(arena->store);
  rbx_level_raise(&rbx_pool_level);
  return pool;
}

void *rbx_arena_take(struct rbx_arena *arena) {
  struct rbx_pool *pool;
  if (!rbx_ring_is_empty(&arena->free)) {
    pool = rbx_pool_of(arena->free.next);
    rbx_ring_remove(&pool->link);
    RBX_UNPOISON(pool, RBX_POOL_SIZE);
  } else if ((pool = cut_pool(arena)) == NULL) {
    return NULL;
  }
  rbx_ring_init(&pool->link);
  pool->chunk->taken++;
  return pool;
}

void rbx_arena_give(struct rbx_arena *arena, struct rbx_pool *pool) {
  rbx_pool_move(arena->store, pool, &arena->free);
  pool->chunk->taken--;
}

static void release(struct rbx_chunk *chunk) {
  RBX_UNPOISON(chunk->mapping, mapping_size);
  if (chunk->has_stale_roots) {
    rbx_discard(chunk->mapping, mapping_size);
    rbx_remains_release(chunk->remains);
  } else {
    rbx_unmap(chunk->mapping, mapping_size);
  }
  rbx_level_lower(&rbx_pool_level, chunk->cut);
  rbx_level_lower(&rbx_chunk_level, 1);
  free(chunk);
}

static void release_abandoned(struct rbx_arena *arena) {
  RBX_RING_FOR_EACH (link, &arena->abandoned)
    release(chunk_at(link));
  rbx_ring_init(&arena->abandoned);
}

void rbx_arena_trim(struct rbx_arena *arena) {
  release_abandoned(arena);
  if (rbx_ring_is_empty(&arena->free))
    return;
  RBX_RING_FOR_EACH (link, &arena->chunks) {
    struct rbx_chunk *chunk = chunk_at(link);
    if (chunk->taken > 0)
      continue;
    for (size_t i = 0; i < chunk->cut; i++)
      rbx_ring_remove(&nth_pool(chunk, i)->link);
    rbx_ring_remove(link);
    release(chunk);
  }
}

/* Returns how many deletes were deferred in its pools. */
static uint64_t disown(const struct rbx_chunk *chunk) {
  uint64_t deferred = 0;
  for (size_t i = 0; i < chunk->cut; i++) {
    struct rbx_pool *pool = nth_pool(chunk, i);
    pool->owner = 0;
    deferred += rbx_pool_count_deferred(pool);
  }
  return deferred;
}

void rbx_arena_abandon(struct rbx_arena *arena, uint64_t roots_left, bool runtime_may_visit) {
  arena->store->deferred = NULL;
  rbx_ring_init(&arena->free);
  size_t chunks_in_use = 0;
  RBX_RING_FOR_EACH (link, &arena->chunks) {
    roots_left -= disown(chunk_at(link));
    chunks_in_use += chunk_at(link)->taken > 0;
  }
  struct rbx_remains *remains =
      roots_left > 0 ? rbx_remains_new(chunks_in_use, mapping_size, roots_left + chunks_in_use)
                     : NULL;
  RBX_RING_FOR_EACH (link, &arena->chunks) {
    struct rbx_chunk *chunk = chunk_at(link);
    chunk->has_stale_roots = roots_left > 0 && chunk->taken > 0;
    if (chunk->has_stale_roots) {
      chunk->remains = remains;
      rbx_remains_add(remains, chunk->mapping);
    }
    rbx_ring_remove(link);
    if (runtime_may_visit)
      rbx_ring_push_front(&arena->abandoned, link);
    else
      release(chunk);
  }
}

void rbx_arena_census(const struct rbx_arena *arena, struct boxroot_census *census, int class,
                      uint64_t pool_slots) {
  RBX_RING_FOR_EACH (link, &arena->chunks) {
    const struct rbx_chunk *chunk = chunk_at(link);
    for (unsigned i = chunk->taken; i < chunk->cut; i++)
      rbx_census_add_pool(&census->classes[class], 0, pool_slots, RBX_POOL_SIZE, false);
    census->bytes_mapped += mapping_size - (uint64_t)chunk->cut * RBX_POOL_SIZE;
  }
}

void rbx_arena_check(const struct rbx_arena *arena, uint64_t taken) {
  uint64_t free_pools = 0, all_cut = 0, all_taken = 0;
  RBX_RING_FOR_EACH (link, &arena->free)
    free_pools++;
  RBX_RING_FOR_EACH (link, &arena->chunks) {
    const struct rbx_chunk *chunk = chunk_at(link);
    RBX_CHECK(chunk->taken <= chunk->cut);
    RBX_CHECK(chunk->cut == POOLS_PER_CHUNK || link == arena->chunks.next);
    for (size_t i = 0; i < chunk->cut; i++) {
      const struct rbx_pool *pool = nth_pool(chunk, i);
      RBX_CHECK(pool->chunk == chunk && pool->owner == rbx_key_of(arena->store));
      RBX_CHECK(pool->link.next->previous == &pool->link);
    }
    all_cut += chunk->cut;
    all_taken += chunk->taken;
  }
  RBX_CHECK(all_taken == taken && all_cut == taken + free_pools);
}
