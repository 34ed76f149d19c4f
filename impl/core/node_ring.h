/* Nodes kept in rings. */
#ifndef RBX_NODE_RING_H
#define RBX_NODE_RING_H

#include "core/nodes.h"
#include "core/ring.h"

struct rbx_ring_node {
  struct rbx_node base;
  struct rbx_ring link;
};

static inline struct rbx_ring_node *rbx_ring_node(struct rbx_ring *link) {
  return RBX_CONTAINER(link, struct rbx_ring_node, link);
}

RBX_INTERNAL void rbx_node_ring_scan(struct rbx_store *store, struct rbx_ring *ring,
                                     const struct rbx_scan *scan);

/* Empties the ring. Each node is freed when its root is deleted. */
RBX_INTERNAL void rbx_node_ring_abandon(struct rbx_ring *ring);

/* Checks the links and owners, and returns the number of nodes. */
RBX_INTERNAL uint64_t rbx_node_ring_check(struct rbx_store *store, struct rbx_ring *ring,
                                          bool may_be_young);

#endif
