#include "cardroot.h"

static struct store no_store = {.hot_free = END};

static inline value *take_hot(struct store *store, value *slot, value v) {
  store->hot_free = rbx_peek(slot);
  rbx_poke(slot, v);
  return slot;
}

/* The core's slow path would reclaim first. Waiting until the pools are full does that in batches,
 * and leaves the other threads' cache lines alone meanwhile. */
RBX_NOINLINE static value *refill_and_create(struct store *store, value v) {
  return rbx_cardroot_refill(store) ? take_hot(store, slot_at(store->hot_free), v) : NULL;
}

static inline value *try_create(struct store *store, value v) {
  value *slot = slot_at(store->hot_free);
  return RBX_LIKELY(slot != NULL) ? take_hot(store, slot, v) : refill_and_create(store, v);
}

/* One comparison shows the owner and that no bookkeeping is due, and on OCaml 4 the lock too.
 * Without the pins the compiler keeps both the slot's address and its link, at one more move. */
#define HAS_SHORTCUT
static inline bool try_shortcut_delete(rbx_key key, value **slot) {
  value link = link_to(*slot);
  const value *card = card_of(*slot);
  RBX_PIN(link);
  if (RBX_LIKELY(rbx_lock_may_be_held() && is_hot(key, card))) {
    *slot = slot_at(link);
    free_hot((struct store *)rbx_store_of(key), *slot);
    return true;
  }
  RBX_PIN(link);
  *slot = slot_at(link);
  return false;
}

/* A row of deferred deletes is a card. */
static inline bool try_shortcut_delete_row(struct store *store, value *row, uint64_t slots) {
  RBX_FOR_EACH_BIT (i, slots)
    RBX_POISON(&row[i], sizeof(value));
  if (is_hot(rbx_key_of(&store->base), row)) {
    RBX_FOR_EACH_BIT (i, slots)
      free_hot(store, &row[i]);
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
  return pool->has_hot_cards && is_hot(rbx_key_of(&store->base), card_of(slot));
}

static inline bool try_modify(struct store *store, value *slot, value v) {
  if (!is_in_hot_card(store, slot))
    return rbx_cardroot_modify_cold(store, slot, v);
  *slot = v;
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  if (is_in_hot_card(store, slot))
    free_hot(store, slot);
  else
    rbx_cardroot_delete_cold(store, slot);
}

#include "core/entry_points.h"

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  return rbx_cardroot_new_pool(store) != NULL ? refill_and_create(store, v) : NULL;
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = CARDROOT_INCREMENTAL ? "incremental" : "eager"},
    .census_classes = {"in use", "free"},
    .has_pools = true,
};
