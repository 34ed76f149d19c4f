/* For strategies that keep roots in pools. A pool is aligned to its size, so masking a slot's
 * address finds its header. The strategy's own header extends struct rbx_pool. */
#ifndef RBX_POOLS_H
#define RBX_POOLS_H

#include "core/remains.h"
#include "core/ring.h"
#include "core/store.h"

#ifndef POOL_LOG_SIZE
#define POOL_LOG_SIZE 14
#endif
_Static_assert(POOL_LOG_SIZE >= 12 && POOL_LOG_SIZE <= 20, "POOL_LOG_SIZE must be from 12 to 20");

enum {
  RBX_POOL_SIZE = 1 << POOL_LOG_SIZE,
  RBX_POOL_WORDS = RBX_POOL_SIZE / sizeof(value),
  RBX_SPAN_ROWS = RBX_POOL_WORDS / 64 < 64 ? RBX_POOL_WORDS / 64 : 64,
  RBX_SPAN_WORDS = RBX_SPAN_ROWS * 64,
};

/* Deferred deletes for a span of a pool: a bit for each word, in rows of 64.
 *
 * A deleter sets its slot's bit. If the row was empty it then sets the row's bit in `busy_rows`,
 * and if that was empty it pushes the span on the store's stack. So most deletes take one atomic
 * operation, and a span is on the stack at most once. The owner clears in the opposite order and
 * reads only rows that have been announced. A deleter with more steps to take is therefore still
 * counted as a live root, and the pool cannot be released under it. */
struct rbx_span {
  struct rbx_deferred note;
  _Atomic uint64_t busy_rows;
  _Atomic uint64_t rows[RBX_SPAN_ROWS];
};

struct rbx_pool {
  struct rbx_span spans[RBX_POOL_WORDS / RBX_SPAN_WORDS];
  struct rbx_chunk *chunk;
  struct rbx_ring link; /* the strategy's, except while the pool is free */
  rbx_key owner;        /* constant, until teardown makes it 0 */
};

static inline void *rbx_pool_of(const void *address) {
  return (void *)((uintptr_t)address & ~(uintptr_t)(RBX_POOL_SIZE - 1));
}

static inline size_t rbx_word_index(const value *slot) {
  return (uintptr_t)slot % RBX_POOL_SIZE / sizeof(value);
}

static inline bool rbx_pool_is_owned(rbx_key key, const value *slot) {
  return ((const struct rbx_pool *)rbx_pool_of(slot))->owner == key;
}

/* Moves the pool from the ring it is in to the front of another. */
static inline void rbx_pool_move(struct rbx_store *store, struct rbx_pool *pool,
                                 struct rbx_ring *ring) {
  rbx_ring_remove(&pool->link);
  rbx_ring_push_front(ring, &pool->link);
  store->counts.ring_operations++;
}

static inline void rbx_defer_slot(value *slot) {
  struct rbx_pool *pool = rbx_pool_of(slot);
  rbx_key owner = pool->owner;
  if (RBX_UNLIKELY(owner == 0)) {
    rbx_remains_delete(slot);
    return;
  }
  size_t word = rbx_word_index(slot), row = word % RBX_SPAN_WORDS / 64;
  struct rbx_span *span = &pool->spans[word / RBX_SPAN_WORDS];
  /* The bit is clear, so adding sets it; x86 has no instruction for a fetch-or. */
  if (atomic_fetch_add(&span->rows[row], (uint64_t)1 << word % 64) == 0 &&
      atomic_fetch_add(&span->busy_rows, (uint64_t)1 << row) == 0)
    rbx_store_defer(rbx_store_of(owner), &span->note);
}

/* While no thread deletes. */
static inline uint64_t rbx_pool_count_deferred(const struct rbx_pool *pool) {
  uint64_t count = 0;
  for (size_t span = 0; span < RBX_POOL_WORDS / RBX_SPAN_WORDS; span++)
    for (size_t row = 0; row < RBX_SPAN_ROWS; row++)
      count += (uint64_t)__builtin_popcountll(pool->spans[span].rows[row]);
  return count;
}

static inline void rbx_reclaim_rows(struct rbx_store *store, struct rbx_deferred *note,
                                    rbx_row_deleter *delete_row) {
  struct rbx_pool *pool = rbx_pool_of(note);
  struct rbx_span *span = (struct rbx_span *)note;
  value *words = (value *)pool + (span - pool->spans) * RBX_SPAN_WORDS;
  RBX_FOR_EACH_BIT (row, atomic_exchange(&span->busy_rows, 0))
    delete_row(store, &words[row * 64], atomic_exchange(&span->rows[row], 0));
}

#endif
