/* A template, not a header: defines create, modify and delete around a strategy's fast paths. One
 * file of the strategy includes it once, so that they are inlined even without LTO. Before that the
 * file includes pools.h or nodes.h, which say how another thread finds a slot's owner and defers
 * its deletion, and it defines:
 *
 *   struct store      whose first member, `base`, is a struct rbx_store
 *   no_store          a static struct store in which try_create fails
 *
 * and the functions declared below. */
#if defined(RBX_POOLS_H) == defined(RBX_NODES_H)
#error "entry_points.h is a template: include it after either core/pools.h or core/nodes.h"
#endif
#ifdef RBX_ENTRY_POINTS_H
#error "entry_points.h is a template: include it once, in one file of a strategy"
#endif
#define RBX_ENTRY_POINTS_H

#include "core/counters.h"
#include "core/debug.h"
#include "core/slow_paths.h"
#include "core/strategy.h"
#include "runtime/rival.h"

_Static_assert(offsetof(struct store, base) == 0, "a template: include it after struct store");
_Static_assert(sizeof no_store == sizeof(struct store), "a template: include it after no_store");

/* Returns the slot, or NULL to get a call of rbx_strategy_create. Fails after teardown. */
static inline value *try_create(struct store *store, value v);

/* Any thread. Whether the holder of the key may call the next two; never so for RBX_NO_KEY. */
static inline bool owns(rbx_key key, const value *slot);

/* False if the root has to move: the core then creates a new one and deletes this one. */
static inline bool try_modify(struct store *store, value *slot, value v);
static inline void delete_owned(struct store *store, value *slot);

/* Optional, with HAS_SHORTCUT: a delete that is tried first, on any thread. Its own test must be
 * as strict as rbx_lock_may_be_held and `owns` together. */
#ifdef HAS_SHORTCUT
static inline bool try_shortcut_delete(value *slot);
/* The same for the owner, as it reclaims row[i] for each bit i of `slots`: all of them or none. */
static inline bool try_shortcut_delete_row(struct store *store, value *row, uint64_t slots);
#else
#define try_shortcut_delete(slot) false
#define try_shortcut_delete_row(store, row, slots) false
#endif

#ifndef CHECKS_LOCK
#define CHECKS_LOCK 1
#endif
#ifndef DEFERS_ALWAYS
#define DEFERS_ALWAYS 0
#endif

#define RBX_THREAD_AT_START                                                                        \
  { .store = &no_store.base, .key = RBX_NO_KEY, .owned = &no_store.base }

/* A shared object that binds its calls to its own functions must not use another's stores. */
RBX_PROTECTED RBX_THREAD_LOCAL struct rbx_thread rbx_thread = RBX_THREAD_AT_START;
RBX_INTERNAL_DEFINITION struct rbx_store *const rbx_no_store = &no_store.base;
RBX_INTERNAL_DEFINITION const size_t rbx_store_size = sizeof(struct store);

static inline bool thread_cache_is_good(void) { return !CHECKS_LOCK || rbx_lock_may_be_held(); }

boxroot boxroot_create(value v) {
  if (RBX_UNLIKELY(!thread_cache_is_good()))
    return rbx_create_slowly(v);
  struct rbx_store *store = rbx_thread.store;
  value *slot = try_create((struct store *)store, v);
  if (RBX_UNLIKELY(slot == NULL))
    return rbx_create_slowly(v);
  RBX_COUNT_DETAIL(store, creates);
  rbx_debug_created(slot);
  return (boxroot)slot;
}

/* Moves a root within its owner's store, if that has room at hand. */
RBX_NOINLINE static bool move_root(boxroot *root, value v) {
  struct rbx_store *store = rbx_store_of(rbx_thread.key);
  value *moved = try_create((struct store *)store, v);
  if (moved == NULL)
    return rbx_modify_slowly(root, v);
  rbx_debug_created(moved);
  rbx_debug_deleted((value *)*root);
  rbx_strategy_delete(store, (value *)*root);
  *root = (boxroot)moved;
  RBX_COUNT_DETAIL(store, modifies);
  return true;
}

bool boxroot_modify(boxroot *root, value v) {
  if (RBX_DEBUG && !rbx_gives_way())
    rbx_handle_modified((value *)*root);
  rbx_key key = rbx_thread.key;
  value *slot = (value *)*root;
  if (RBX_UNLIKELY((RBX_MAY_HAVE_RIVAL && key == RBX_NO_KEY) || !thread_cache_is_good() ||
                   !owns(key, slot)))
    return rbx_modify_slowly(root, v);
  if (RBX_UNLIKELY(!try_modify((struct store *)rbx_store_of(key), slot, v)))
    return move_root(root, v);
  RBX_COUNT_DETAIL(rbx_store_of(key), modifies);
  return true;
}

RBX_NOINLINE static void delete_unknown(boxroot root) {
  if (rbx_gives_way()) {
    rbx_rival.delete_root(root);
    return;
  }
  rbx_debug_deleted((value *)root);
  (DEFERS_ALWAYS ? rbx_delete_remotely : rbx_delete_slowly)(root);
}

void boxroot_delete(boxroot root) {
  value *slot = (value *)root;
  if (RBX_UNLIKELY(slot == NULL))
    return;
  /* The program's roots may be another library's, and then no thread ever has a key. */
  rbx_key key = rbx_thread.key;
  if (RBX_UNLIKELY(RBX_MAY_HAVE_RIVAL && key == RBX_NO_KEY)) {
    delete_unknown(root);
    return;
  }
  rbx_debug_deleted(slot);
  if (DEFERS_ALWAYS) {
    rbx_delete_remotely(root);
    return;
  }
  if (try_shortcut_delete(slot)) {
    RBX_COUNT_DETAIL(rbx_store_of(key), deletes);
    RBX_POISON(slot, sizeof *slot);
  } else if (RBX_LIKELY(thread_cache_is_good() && owns(key, slot))) {
    RBX_COUNT_DETAIL(rbx_store_of(key), deletes);
    RBX_POISON(slot, sizeof *slot);
    delete_owned((struct store *)rbx_store_of(key), slot);
  } else if (key != RBX_NO_KEY && !RBX_STATS) {
    rbx_strategy_defer(slot);
  } else {
    rbx_delete_slowly(root);
  }
}

value *rbx_strategy_try_create(struct rbx_store *store, value v) {
  return try_create((struct store *)store, v);
}

bool rbx_strategy_try_modify(struct rbx_store *store, value *slot, value v) {
  return owns(rbx_key_of(store), slot) && try_modify((struct store *)store, slot, v);
}

void rbx_strategy_delete(struct rbx_store *store, value *slot) {
  RBX_POISON(slot, sizeof *slot);
  delete_owned((struct store *)store, slot);
}

RBX_NOINLINE void rbx_strategy_defer(value *slot) { rbx_defer_slot(slot); }

void rbx_strategy_delete_or_defer(struct rbx_store *store, value *slot) {
  if (owns(rbx_key_of(store), slot))
    rbx_strategy_delete(store, slot);
  else
    rbx_strategy_defer(slot);
}

static inline void delete_row(struct rbx_store *store, value *row, uint64_t slots) {
  store->counts.deferred_deletes += (uint64_t)__builtin_popcountll(slots);
  while (slots != 0 && !try_shortcut_delete_row((struct store *)store, row, slots)) {
    rbx_strategy_delete(store, &row[__builtin_ctzll(slots)]);
    slots &= slots - 1;
  }
}

void rbx_strategy_reclaim(struct rbx_store *store, struct rbx_deferred *note) {
  rbx_reclaim_rows(store, note, delete_row);
}
