#include "core/strategy.h"

#include <errno.h>

#include "core/counters.h"
#include "core/debug.h"
#include "core/lifecycle.h"
#include "core/registry.h"
#include "core/slow_paths.h"
#include "runtime/rival.h"

void rbx_store_reclaim(struct rbx_store *store) {
  if (!rbx_store_has_deferred(store))
    return;
  struct rbx_deferred *note =
      atomic_exchange_explicit(&store->deferred, NULL, memory_order_acquire);
  while (note != NULL) {
    struct rbx_deferred *next = note->next;
    rbx_strategy_reclaim(store, note);
    note = next;
  }
}

/* The store that this thread surely owns, or NULL. Never attaches one: a finaliser may call this
 * while the main domain scans the orphans. */
static inline struct rbx_store *store_if_owner(void) {
  enum rbx_lock lock = rbx_lock_state();
  if (lock < RBX_LOCK_HELD || rbx_thread.suspensions > 0)
    return NULL;
  struct rbx_store *store = rbx_registry_find(rbx_domain_id());
  if (lock == RBX_LOCK_HELD_UNTIL_TOLD) {
    rbx_thread.owned = store != NULL ? store : rbx_no_store;
    rbx_thread.key = rbx_key_of(rbx_thread.owned);
  }
  return store;
}

/* The store of a caller that is meant to hold the lock. NULL and errno if there can be none. */
static struct rbx_store *store_for_creating(void) {
  if (!rbx_enter())
    return NULL;
  int domain = rbx_domain_id();
  struct rbx_store *store = rbx_registry_find(domain);
  if (store == NULL && (store = rbx_registry_attach(domain)) == NULL) {
    errno = ENOMEM;
    return NULL;
  }
  if (rbx_thread.store != store) {
    rbx_thread.store = store;
    store_if_owner(); /* for the key */
  }
  return store;
}

static value *create_in(struct rbx_store *store, value v) {
  rbx_store_reclaim(store);
  value *slot = rbx_strategy_try_create(store, v);
  if (slot == NULL && (slot = rbx_strategy_create(store, v)) == NULL) {
    errno = ENOMEM;
    return NULL;
  }
  rbx_debug_created(slot);
  return slot;
}

RBX_NOINLINE boxroot rbx_create_slowly(value v) {
  if (rbx_gives_way())
    return rbx_rival.create(v);
  struct rbx_store *store = store_for_creating();
  value *slot = store != NULL ? create_in(store, v) : NULL;
  if (slot != NULL)
    RBX_COUNT_DETAIL(store, creates);
  return (boxroot)slot;
}

RBX_NOINLINE bool rbx_modify_slowly(boxroot *root, value v) {
  if (rbx_gives_way())
    return rbx_rival.modify(root, v);
  struct rbx_store *store = store_for_creating();
  if (store == NULL)
    return false;
  value *slot = (value *)*root;
  if (!rbx_strategy_try_modify(store, slot, v)) {
    value *moved = create_in(store, v);
    if (moved == NULL)
      return false;
    rbx_debug_deleted(slot);
    rbx_strategy_delete_or_defer(store, slot);
    *root = (boxroot)moved;
  }
  RBX_COUNT_DETAIL(store, modifies);
  return true;
}

RBX_NOINLINE void rbx_delete_slowly(boxroot root) {
  struct rbx_store *store = store_if_owner();
  rbx_count_delete(store);
  rbx_strategy_delete_or_defer(store != NULL ? store : rbx_no_store, (value *)root);
}

void rbx_delete_remotely(boxroot root) {
  if (RBX_STATS)
    rbx_count_delete(store_if_owner());
  rbx_strategy_defer((value *)root);
}
