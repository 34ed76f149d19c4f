/* rem_boxroot: pools with no minor scan. A slot that is given a young value joins OCaml's
 * remembered set, which it cannot leave before the next minor GC. */
#include "core/arena.h"
#include "core/census.h"
#include "core/debug.h"
#include "core/scan.h"
#include "core/strategy.h"

enum { RECHECK_PERIOD = 16 };

/* A slot that held a young value when it was freed is in the remembered set already, and waits in
 * `remembered` for another. A minor GC ends that, but other domains may still be visiting the
 * slots when our scan runs. So it only starts a new epoch, and each pool catches up before it next
 * takes a young value. */
struct pool {
  struct rbx_pool base;
  value free, remembered;
  uint32_t creates, deletes; /* modulo 2^32 */
  value *last_remembered;
  uint64_t epoch;
  bool in_full_ring;
  value slots[];
};

enum { SLOTS = (RBX_POOL_SIZE - sizeof(struct pool)) / sizeof(value) };

struct store {
  struct rbx_store base;
  struct pool *current; /* has caught up, or is &no_pool */
  uint64_t epoch;
  struct rbx_ring available, full;
  struct rbx_arena arena;
};

static struct pool no_pool = {.free = RBX_END, .remembered = RBX_END};
static struct store no_store = {.current = &no_pool};

static inline uint32_t live_roots(const struct pool *pool) { return pool->creates - pool->deletes; }

static inline value *pop(struct pool *pool, value *list, value v) {
  value *slot = rbx_follow(*list);
  *list = rbx_peek(slot);
  rbx_poke(slot, v);
  pool->creates++;
  return slot;
}

static inline value *try_create(struct store *store, value v) {
  struct pool *pool = store->current;
  bool young = rbx_is_young(v);
  if (pool->remembered != RBX_END && (young || pool->free == RBX_END))
    return pop(pool, &pool->remembered, v);
  if (RBX_UNLIKELY(pool->free == RBX_END))
    return NULL;
  value *slot = pop(pool, &pool->free, v);
  if (young)
    rbx_remember(slot);
  return slot;
}

static inline void catch_up(const struct store *store, struct pool *pool) {
  if (pool->epoch == store->epoch)
    return;
  pool->epoch = store->epoch;
  if (pool->remembered != RBX_END) {
    rbx_poke(pool->last_remembered, pool->free);
    pool->free = pool->remembered;
    pool->remembered = RBX_END;
  }
}

static inline bool owns(rbx_key key, const value *slot) { return rbx_pool_is_owned(key, slot); }

static inline bool try_modify(struct store *store, value *slot, value v) {
  struct rbx_young_range young = rbx_young_range();
  if (rbx_is_in(young, v) && !rbx_is_in(young, *slot)) {
    catch_up(store, rbx_pool_of(slot));
    rbx_remember(slot);
  }
  *slot = v;
  return true;
}

RBX_NOINLINE static void set_full(struct store *store, struct pool *pool, bool full) {
  pool->in_full_ring = full;
  rbx_pool_move(&store->base, &pool->base, full ? &store->full : &store->available);
}

static inline void delete_owned(struct store *store, value *slot) {
  struct pool *pool = rbx_pool_of(slot);
  value *list = &pool->free;
  if (rbx_is_young(rbx_peek(slot))) {
    list = &pool->remembered;
    if (*list == RBX_END)
      pool->last_remembered = slot;
  }
  rbx_poke(slot, *list);
  *list = rbx_link_to(slot);
  if (RBX_UNLIKELY(++pool->deletes % RECHECK_PERIOD == 0) && pool->in_full_ring)
    set_full(store, pool, false);
}

#include "core/entry_points.h"

static struct pool *new_pool(struct store *store) {
  struct pool *pool = rbx_arena_take(&store->arena);
  if (pool == NULL)
    return NULL;
#pragma GCC unroll 8
  for (size_t i = 0; i < SLOTS - 1; i++)
    pool->slots[i] = rbx_link_to(&pool->slots[i + 1]);
  pool->slots[SLOTS - 1] = pool->remembered = RBX_END;
  pool->free = rbx_link_to(pool->slots);
  pool->creates = pool->deletes = 0;
  set_full(store, pool, false);
  return pool;
}

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  store->current = &no_pool;
  struct pool *pool = NULL;
  while (pool == NULL && !rbx_ring_is_empty(&store->available)) {
    pool = rbx_pool_of(store->available.previous);
    if (live_roots(pool) == SLOTS) {
      set_full(store, pool, true);
      pool = NULL;
    }
  }
  if (pool == NULL && (pool = new_pool(store)) == NULL)
    return NULL;
  catch_up(store, pool);
  store->current = pool;
  return try_create(store, v);
}

/* An integer that happens to look like a link is skipped too, which does it no harm. */
static void scan_pool(struct store *store, struct pool *pool, const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  value *slot = pool->slots;
  for (uint32_t left = live_roots(pool); left > 0 && slot < pool->slots + SLOTS; slot++) {
    value word = rbx_peek(slot);
    if (Is_block(word)) {
      rbx_visit(&visitor, word, slot);
      left--;
    } else if (word != RBX_END && rbx_pool_of((void *)word) != pool) {
      left--;
    }
  }
  rbx_count_scanned(&store->base, scan, (uint64_t)(slot - pool->slots));
}

static void scan_ring(struct store *store, struct rbx_ring *ring, const struct rbx_scan *scan) {
  RBX_RING_FOR_EACH (link, ring) {
    struct pool *pool = rbx_pool_of(link);
    if (live_roots(pool) > 0)
      scan_pool(store, pool, scan);
    else if (scan->kind == RBX_SCAN_MARK)
      rbx_arena_give(&store->arena, &pool->base);
  }
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  if (scan->kind != RBX_SCAN_OTHER)
    store->current = &no_pool;
  if (scan->kind == RBX_SCAN_MINOR) {
    store->epoch++;
    return;
  }
  scan_ring(store, &store->available, scan);
  scan_ring(store, &store->full, scan);
  if (scan->kind == RBX_SCAN_MARK)
    rbx_arena_trim(&store->arena);
}

static void forget_pools(struct store *store) {
  store->current = &no_pool;
  rbx_ring_init(&store->available);
  rbx_ring_init(&store->full);
}

void rbx_strategy_init(struct rbx_store *base) {
  forget_pools((struct store *)base);
  rbx_arena_init(&((struct store *)base)->arena, base);
}

void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  forget_pools((struct store *)base);
  rbx_arena_abandon(&((struct store *)base)->arena, roots_left, true);
}

static void census_ring(const struct store *store, const struct rbx_ring *ring,
                        struct boxroot_census_class *class) {
  RBX_RING_FOR_EACH (link, ring) {
    const struct pool *pool = rbx_pool_of(link);
    rbx_census_add_pool(class, live_roots(pool), SLOTS, RBX_POOL_SIZE, pool == store->current);
  }
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  const struct store *store = (struct store *)base;
  census_ring(store, &store->available, &census->classes[0]);
  census_ring(store, &store->full, &census->classes[0]);
  rbx_arena_census(&store->arena, census, 1, SLOTS);
}

static uint32_t check_list(const struct pool *pool, value link, const value *last) {
  uint32_t length = 0;
  for (; link != RBX_END; link = rbx_peek(rbx_follow(link))) {
    RBX_CHECK(Is_long(link) && rbx_follow(link) >= pool->slots &&
              rbx_follow(link) < pool->slots + SLOTS);
    RBX_CHECK(last == NULL ||
              (rbx_peek(rbx_follow(link)) == RBX_END) == (rbx_follow(link) == last));
    RBX_CHECK(++length <= SLOTS);
  }
  return length;
}

static uint64_t check_ring(const struct rbx_ring *ring, bool full) {
  uint64_t pools = 0;
  RBX_RING_FOR_EACH (link, ring) {
    const struct pool *pool = rbx_pool_of(link);
    RBX_CHECK(pool->in_full_ring == full);
    RBX_CHECK(SLOTS == live_roots(pool) + check_list(pool, pool->free, NULL) +
                           check_list(pool, pool->remembered, pool->last_remembered));
    pools++;
  }
  return pools;
}

void rbx_strategy_check(struct rbx_store *base) {
  const struct store *store = (struct store *)base;
  RBX_CHECK(store->current == &no_pool || store->current->epoch == store->epoch);
  rbx_arena_check(&store->arena,
                  check_ring(&store->available, false) + check_ring(&store->full, true));
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME,
                    .major_scan = "eager",
                    .aborts_without_memory =
                        "the runtime aborts when its remembered set cannot grow"},
    .census_classes = {"in use", "free"},
    .has_pools = true,
    .runtime_visits = RBX_VISITS_AT_MINOR,
};
