#include "cardroot.h"

static struct store no_store = {.hot_free = RBX_END};

/* The core's slow path would reclaim first. Waiting until the pools are full does that in batches,
 * and leaves the other threads' cache lines alone meanwhile. */
RBX_NOINLINE static value *refill_and_create(struct store *store, value v) {
  return rbx_cardroot_refill(store) ? rbx_take_hot(&store->base, rbx_next_hot(&store->base), v)
                                    : NULL;
}

static inline value *try_create(struct store *store, value v) {
  value *slot = rbx_next_hot(&store->base);
  return RBX_LIKELY(slot != NULL) ? rbx_take_hot(&store->base, slot, v)
                                  : refill_and_create(store, v);
}

#define HAS_SHORTCUT
static inline bool try_shortcut_delete(rbx_key key, value **slot) {
  return rbx_try_free_hot(&key, true, rbx_card_of(*slot), slot);
}

/* A row of deferred deletes is a card. */
static inline bool try_shortcut_delete_row(struct store *store, value *row, uint64_t slots) {
  RBX_FOR_EACH_BIT (i, slots)
    RBX_POISON(&row[i], sizeof(value));
  if (rbx_is_hot(rbx_key_of(&store->base), row)) {
    RBX_FOR_EACH_BIT (i, slots)
      rbx_free_hot(&store->base, &row[i]);
  } else {
    rbx_cardroot_free_cold(store, row, slots);
  }
  return true;
}

static inline bool owns(rbx_key key, const value *slot) {
  return ((const struct pool *)rbx_pool_of(slot))->owner == key;
}

/* The header is at hand, and may save a cache miss on the card. */
static inline bool is_in_hot_card(const struct store *store, const value *slot) {
  const struct pool *pool = rbx_pool_of(slot);
  return pool->has_hot_cards && rbx_is_hot(rbx_key_of(&store->base), rbx_card_of(slot));
}

/* Once young values are scattered over many cards, the root had better move to a hot one. */
static inline bool had_better_move(const struct store *store, const value *slot, value v) {
  const struct pool *pool = rbx_pool_of(slot);
  return RBX_UNLIKELY(store->dirty_cards >= MAX_DIRTY_CARDS) && rbx_is_young(v) &&
         !set_has(&pool->dirty, index_of(slot));
}

static inline bool try_modify(struct store *store, value *slot, value v) {
  if (is_in_hot_card(store, slot))
    *slot = v;
  else if (had_better_move(store, slot, v))
    return false;
  else
    rbx_cardroot_modify_cold(store, slot, v);
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  if (is_in_hot_card(store, slot))
    rbx_free_hot(&store->base, slot);
  else
    rbx_cardroot_delete_cold(store, slot);
}

#include "core/entry_points.h"

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  return rbx_cardroot_new_pool(store) != NULL ? refill_and_create(store, v) : NULL;
}

RBX_INTERNAL_DEFINITION const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = CARDROOT_INCREMENTAL ? "incremental" : "eager"},
    .census_classes = {"in use", "free"},
    .has_pools = true,
};
