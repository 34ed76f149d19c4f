#ifndef RBX_CENSUS_H
#define RBX_CENSUS_H

#include "core/store.h"

/* For strategies: one pool, or so many nodes of which some are in use. */
RBX_INTERNAL void rbx_census_add_pool(struct boxroot_census_class *class, uint64_t live,
                                      uint64_t slots, uint64_t bytes, bool current);
RBX_INTERNAL void rbx_census_add_nodes(struct boxroot_census_class *class, uint64_t live,
                                       uint64_t nodes, size_t node_size);

/* Owner. */
RBX_INTERNAL struct boxroot_census rbx_census_of(struct rbx_store *store);
RBX_INTERNAL void rbx_census_publish(struct rbx_store *store);

#endif
