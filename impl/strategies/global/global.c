/* global, generational: a malloc'd word, registered with the runtime. */
#include "core/census.h"
#include "core/debug.h"
#include "core/nodes.h"
#include "core/strategy.h"
#include "runtime/generational.h"

#ifndef GENERATIONAL
#define GENERATIONAL 0
#endif

/* What the runtime takes for a root. It mallocs a cell of a skip list: two words and a random
 * number of links, which glibc rounds to this mean. A generational root that holds an integer has
 * none. */
#ifndef TABLE_BYTES_PER_ROOT
#define TABLE_BYTES_PER_ROOT 36
#endif

struct store {
  struct rbx_store base;
  uint64_t live; /* creates less deletes, modulo 2^64: any domain deletes any root */
};

static struct store no_store;

/* A delete may follow a shutdown. If that frees the tables, only creates and scans may use them. */
static atomic_bool shutdown_frees_tables;
#define DEFERS_ALWAYS atomic_load_explicit(&shutdown_frees_tables, memory_order_relaxed)

/* A word that holds 0 is not registered, as the collector would follow it. */
static inline void register_slot(value *slot) {
  if (*slot == 0)
    return;
  if (GENERATIONAL) {
    rbx_note_if_young_lazy(*slot);
    caml_register_generational_global_root(slot);
  } else {
    caml_register_global_root(slot);
  }
}

static inline void unregister_slot(value *slot) {
  RBX_UNPOISON(slot, sizeof *slot); /* until it is freed, next */
  if (*slot == 0)
    return;
  if (GENERATIONAL) {
    rbx_unlist_if_untracked(slot);
    caml_remove_generational_global_root(slot);
  } else {
    caml_remove_global_root(slot);
  }
}

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct rbx_node *node = rbx_node_new(base, sizeof *node);
  if (node == NULL)
    return NULL;
  node->v = v;
  register_slot(&node->v);
  ((struct store *)base)->live++;
  return &node->v;
}

static inline value *try_create(struct store *store, value v) {
  return rbx_store_may_grow(&store->base) ? rbx_strategy_create(&store->base, v) : NULL;
}

/* The runtime's tables have their own mutex. After teardown they may be gone. */
static inline bool owns(rbx_key key, const value *slot) {
  (void)slot;
  return key != RBX_NO_KEY && rbx_store_of(key)->open;
}

static inline bool try_modify(struct store *store, value *slot, value v) {
  (void)store;
  if (RBX_UNLIKELY(*slot == 0 || v == 0))
    return false;
  if (GENERATIONAL) {
    rbx_unlist_if_untracked(slot);
    rbx_note_if_young_lazy(v);
    caml_modify_generational_global_root(slot, v);
  } else {
    *slot = v;
  }
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  unregister_slot(slot);
  free(slot);
  store->live--;
}

#include "core/entry_points.h"

void rbx_strategy_init(struct rbx_store *store) {
  (void)store;
  shutdown_frees_tables = rbx_runtime_is_pooled();
}

void rbx_strategy_scan(struct rbx_store *store, const struct rbx_scan *scan) {
  (void)store;
  (void)scan;
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  uint64_t live = ((struct store *)base)->live;
  rbx_census_add_nodes(&census->classes[0], live, live, sizeof(struct rbx_node));
  census->classes[0].bytes += live * TABLE_BYTES_PER_ROOT;
}

/* A list of the roots would slow every operation, so those left stay registered until deleted. */
void rbx_strategy_abandon(struct rbx_store *store, uint64_t roots_left) {
  (void)store;
  (void)roots_left;
}

/* The roots are the runtime's, and so are the invariants. */
void rbx_strategy_check(struct rbx_store *store) { (void)store; }

RBX_INTERNAL_DEFINITION const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME,
                    .major_scan = "runtime",
                    .aborts_without_memory =
                        "the runtime raises or aborts when its table of global roots cannot grow"},
    .census_classes = {"registered"},
    .runtime_visits = RBX_VISITS_ALWAYS,
};
