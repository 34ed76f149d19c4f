/* naive_list: one node for each root, in a single list that every collection walks. */
#include "core/census.h"
#include "core/debug.h"
#include "core/node_ring.h"
#include "core/strategy.h"

struct store {
  struct rbx_store base;
  struct rbx_ring nodes;
  uint64_t live;
};

static struct store no_store;

value *rbx_strategy_create(struct rbx_store *base, value v) {
  struct store *store = (struct store *)base;
  struct rbx_ring_node *node = rbx_node_new(base, sizeof *node);
  if (node == NULL)
    return NULL;
  node->base.v = v;
  rbx_ring_push_front(&store->nodes, &node->link);
  store->live++;
  return &node->base.v;
}

static inline value *try_create(struct store *store, value v) {
  return rbx_store_may_grow(&store->base) ? rbx_strategy_create(&store->base, v) : NULL;
}

static inline bool owns(rbx_key key, const value *slot) { return rbx_node_is_owned(key, slot); }

static inline bool try_modify(struct store *store, value *slot, value v) {
  (void)store;
  *slot = v;
  return true;
}

static inline void delete_owned(struct store *store, value *slot) {
  struct rbx_ring_node *node = (struct rbx_ring_node *)slot;
  rbx_ring_remove(&node->link);
  free(node);
  store->live--;
}

#include "core/entry_points.h"

void rbx_strategy_init(struct rbx_store *base) { rbx_ring_init(&((struct store *)base)->nodes); }

void rbx_strategy_scan(struct rbx_store *base, const struct rbx_scan *scan) {
  rbx_node_ring_scan(base, &((struct store *)base)->nodes, scan);
}

void rbx_strategy_census(struct rbx_store *base, struct boxroot_census *census) {
  uint64_t live = ((struct store *)base)->live;
  rbx_census_add_nodes(&census->classes[0], live, live, sizeof(struct rbx_ring_node));
}

void rbx_strategy_abandon(struct rbx_store *base, uint64_t roots_left) {
  (void)roots_left;
  struct store *store = (struct store *)base;
  rbx_store_reclaim(base);
  rbx_node_ring_abandon(&store->nodes);
  store->live = 0;
}

void rbx_strategy_check(struct rbx_store *base) {
  struct store *store = (struct store *)base;
  RBX_CHECK(rbx_node_ring_check(base, &store->nodes, true) == store->live);
}

const struct rbx_strategy rbx_strategy = {
    .description = {.name = RBX_NAME, .major_scan = "eager"},
    .census_classes = {"nodes"},
};
