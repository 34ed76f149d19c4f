/* dll_boxroot: one node for each root, in a young or an old ring. */
#include "core/census.h"
#include "core/debug.h"
#include "core/node_ring.h"
#include "core/strategy.h"

/* Freed nodes wait in `cache`, linked by link.next. A major scan frees `stale` and makes the cache
 * stale, so only nodes that lay unused for a whole cycle go back to malloc. */
struct store {
  struct rbx_store base;
  struct rbx_ring *cache, *stale;
  uint64_t live, nodes;
  struct rbx_ring young, old; /* only the young ring may point into the minor heap */
};

static struct store no_store;

static inline value *insert(struct store *store, struct rbx_ring_node *node, value v) {
  rbx_poke(&node->base.v, v);
  rbx_ring_push_front(rbx_is_young(v) ? &store->young : &store->old, &node->link);
  store->live++;
  return &node->base.v;
}

static inline struct rbx_ring_node *pop(struct rbx_ring **list) {
  struct rbx_ring *link = *list;
  *list = link->next;
  return rbx_ring_node(link);
}

RBX_NOINLINE value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  if (store->stale != NULL)
    return insert(store, pop(&store->stale), v);
  struct rbx_ring_node *node = rbx_node_new(base, sizeof *node);
  if (node == NULL)
    return NULL;
  store->nodes++;
  return insert(store, node, v);
}

static inline value *try_create(struct store *store, value v) {
  if (RBX_LIKELY(store->cache != NULL))
    return insert(store, pop(&store->cache), v);
  return rbx_store_may_grow(&store->base) ? rbx_strategy_create(&store->base, v) : NULL;
}

static inline bool owns(rbx_key key, const value *slot) { return rbx_node_is_owned(key, slot); }

static inline bool try_modify(struct store *store, value *slot, value v) {
  struct rbx_young_range young = rbx_young_range();
  if (rbx_is_in(young, v) && !rbx_is_in(young, *slot)) {
    struct rbx_ring *link = &((struct rbx_ring_node *)slot)->link;
    rbx_ring_remove(link);
    rbx_ring_push_front(&store->young, link);
  }
  *slot = v;
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  struct rbx_ring *link = &((struct rbx_ring_node *)slot)->link;
  rbx_ring_remove(link);
  link->next = store->cache;
  store->cache = link;
  store->live--;
}

#include "core/entry_points.h"

void rbx_strategy_init(struct rbx_store *base) {
  struct store *store = (struct store *)base;
  rbx_ring_init(&store->young);
  rbx_ring_init(&store->old);
}

static void age_cache(struct store *store) {
  for (; store->stale != NULL; store->nodes--)
    free(pop(&store->stale));
  store->stale = store->cache;
  store->cache = NULL;
}

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  struct store *store = (struct store *)base;
  rbx_node_ring_scan(base, &store->young, scan);
  if (scan->kind == RBX_SCAN_MINOR)
    rbx_ring_splice(&store->old, &store->young);
  else
    rbx_node_ring_scan(base, &store->old, scan);
  if (scan->kind == RBX_SCAN_MARK)
    age_cache(store);
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  const struct store *store = (struct store *)base;
  rbx_census_add_nodes(&census->classes[0], store->live, store->nodes,
                       sizeof(struct rbx_ring_node));
}

void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  (void)roots_left;
  struct store *store = (struct store *)base;
  rbx_store_reclaim(base);
  age_cache(store);
  age_cache(store);
  rbx_node_ring_abandon(&store->young);
  rbx_node_ring_abandon(&store->old);
  store->live = store->nodes = 0;
}

static uint64_t length(const struct rbx_ring *list) {
  uint64_t count = 0;
  for (; list != NULL; list = list->next)
    count++;
  return count;
}

void rbx_strategy_check(struct rbx_store *base) {
  struct store *store = (struct store *)base;
  RBX_CHECK(store->live == rbx_node_ring_check(base, &store->young, true) +
                               rbx_node_ring_check(base, &store->old, false));
  RBX_CHECK(store->nodes == store->live + length(store->cache) + length(store->stale));
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = "eager"},
    .census_classes = {"nodes"},
};
