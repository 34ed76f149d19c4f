/* For strategies that malloc a node for each root. The handle is the node's address. */
#ifndef RBX_NODES_H
#define RBX_NODES_H

#include <stdlib.h>

#include "core/store.h"

struct rbx_node {
  value v;
  rbx_key owner; /* 0 once teardown has abandoned the node */
  struct rbx_deferred note;
};

static inline bool rbx_node_is_owned(rbx_key key, const value *slot) {
  return ((const struct rbx_node *)slot)->owner == key;
}

/* Owner. NULL if memory is short. */
static inline void *rbx_node_new(struct rbx_store *store, size_t size) {
  struct rbx_node *node = malloc(size);
  if (node != NULL)
    node->owner = rbx_key_of(store);
  return node;
}

static inline void rbx_defer_slot(value *slot) {
  struct rbx_node *node = (struct rbx_node *)slot;
  if (node->owner == 0)
    free(node);
  else
    rbx_store_defer(rbx_store_of(node->owner), &node->note);
}

static inline void rbx_reclaim_rows(struct rbx_store *store, struct rbx_deferred *note,
                                    rbx_row_deleter *delete_row) {
  delete_row(store, (value *)((char *)note - offsetof(struct rbx_node, note)), 1);
}

#endif
