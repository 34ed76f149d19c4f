#include "mirrors.h"

enum {
  /* So many pools may wait for good. A program with no more than these never has a mirror. */
  BACKLOG = 256 * CARD_WORDS / RBX_POOL_WORDS + 1,
  SPARSE = POOL_SLOTS / 8,
  /* Visiting so few roots costs less than clearing the rest out of a mirror. */
  FEW_ROOTS = 16,
};

static void start_waiting(struct store *store, struct pool *pool) {
  if (is_waiting(pool))
    return;
  rbx_ring_push_front(&store->waiting, &pool->waiting);
  store->waiting_pools++;
}

static void stop_waiting(struct store *store, struct pool *pool) {
  store->waiting_pools -= is_waiting(pool);
  rbx_ring_remove(&pool->waiting);
  rbx_ring_init(&pool->waiting);
}

void rbx_cardroot_expect_roots(struct store *store, struct pool *pool) {
  pool->is_sparse = false;
  if (pool->mirror.words == FULL_MIRROR) {
    stop_waiting(store, pool);
  } else {
    rbx_mirror_drop(&store->chain, &pool->mirror);
    start_waiting(store, pool);
  }
}

static void clear_free_slots(const struct pool *pool, size_t index) {
  value *row = row_for(pool, index);
  RBX_FOR_EACH_BIT (i, pool->free[index])
    row[i] = Val_unit;
}

/* Only values that the row lacks are looked at, as each costs a cache miss. */
static bool gains_unstable_value(const struct pool *pool, size_t index) {
  const value *row = row_for(pool, index), *card = card_at(pool, index);
  RBX_FOR_EACH_BIT (i, slots_to_read(pool, index))
    if (rbx_peek(&card[i]) != row[i] && rbx_marker_may_replace(rbx_peek(&card[i])))
      return true;
  return false;
}

RBX_IGNORES_POISON static void copy_slots(value *restrict row, const value *restrict card) {
  for (size_t i = 0; i < CARD_WORDS; i++)
    row[i] = rbx_markable(card[i]);
}

static void copy_card(struct pool *pool, size_t index) {
  if (RBX_MARKER_REPLACES && !set_has(&pool->unstable, index) && gains_unstable_value(pool, index))
    set_add(&pool->unstable, index);
  copy_slots(row_for(pool, index), card_at(pool, index));
  clear_free_slots(pool, index);
}

static void pack(struct pool *pool) {
  value *field = rbx_mirror_fields(&pool->mirror) + 1;
  for (size_t index = FIRST_CARD; index < CARDS; index++) {
    const value *card = card_at(pool, index);
    RBX_FOR_EACH_BIT (i, slots_to_read(pool, index)) {
      *field = rbx_markable(rbx_peek(&card[i]));
      if (set_is_empty(pool->unstable) && rbx_marker_may_replace(*field))
        set_add(&pool->unstable, index);
      field++;
    }
  }
  while (field < rbx_mirror_fields(&pool->mirror) + pool->mirror.words - 1)
    *field++ = Val_unit;
}

/* Makes the mirror hold the pool's values and no others. Unstable cards stay due for a copy. */
static void update(struct store *store, struct pool *pool) {
  if (pool->mirror.words == FULL_MIRROR) {
    for (size_t index; (index = set_take(&pool->written)) != 0; set_remove(&pool->thinned, index))
      copy_card(pool, index);
    for (size_t index; (index = set_take(&pool->thinned)) != 0;)
      clear_free_slots(pool, index);
  } else if (!set_is_empty(pool->written) || !set_is_empty(pool->thinned)) {
    pack(pool);
  }
  pool->thinned = (struct card_set){0};
  pool->written = pool->unstable;
  if (!set_is_empty(pool->written))
    mark_stale(store, pool);
}

static size_t words_wanted(const struct pool *pool) {
  return pool->is_sparse ? rbx_mirror_words_for(slots_in_use(pool)) : FULL_MIRROR;
}

static bool renew_mirror(struct store *store, struct pool *pool) {
  if (!rbx_mirror_renew(&store->chain, &pool->mirror, words_wanted(pool)))
    return false;
  pool->unstable = (struct card_set){0};
  for (size_t index = FIRST_CARD; index < CARDS; index++)
    set_add(&pool->written, index);
  update(store, pool);
  return true;
}

/* Mirrors do not speed up the GC, so few may be dropped in a cycle. A pool turns sparse only as
 * marking starts, and so drops at most two. After a teardown, none is made until then. */
void rbx_cardroot_make_mirrors(struct store *store, size_t limit) {
  for (; store->waiting_pools > BACKLOG && limit > 0 && !store->has_abandoned_mirrors; limit--) {
    struct pool *pool = rbx_pool_of(store->waiting.previous);
    bool may_be_young = !set_is_empty(pool->dirty);
    if (!may_be_young && pool->ring != EMPTY && !renew_mirror(store, pool))
      return;
    stop_waiting(store, pool);
    if (may_be_young)
      start_waiting(store, pool);
  }
}

/* A mirror that is far too large would cost marking, and make the heap look larger than it is. */
static void review_size(struct store *store, struct pool *pool) {
  size_t roots = slots_in_use(pool);
  pool->is_sparse = roots < SPARSE;
  if (roots == 0) {
    rbx_mirror_drop(&store->chain, &pool->mirror);
    stop_waiting(store, pool);
  } else if (pool->mirror.words > 2 * words_wanted(pool)) {
    if (roots <= FEW_ROOTS)
      rbx_mirror_drop(&store->chain, &pool->mirror);
    start_waiting(store, pool);
  }
}

/* Starts the cache misses of an update, so that they overlap. */
static void prefetch_changes(const struct pool *pool) {
  __builtin_prefetch(&pool->next_stale->mirror);
  struct card_set thinned = pool->thinned;
  for (size_t index; (index = set_take(&thinned)) != 0;)
    __builtin_prefetch(&pool->free[index]);
}

void rbx_cardroot_update_mirrors(struct store *store) {
  store->has_abandoned_mirrors = false;
  struct pool *next = store->stale;
  store->stale = NULL;
  for (struct pool *pool = next; pool != NULL; pool = next) {
    next = pool->next_stale;
    if (next != NULL && next->next_stale != NULL)
      prefetch_changes(next);
    review_size(store, pool);
    pool->is_stale = false;
    pool->settle_at = 0;
    if (has_mirror(pool))
      update(store, pool);
  }
}
