#include "core/node_ring.h"

#include "core/debug.h"
#include "core/scan.h"

void rbx_node_ring_scan(struct rbx_store *store, struct rbx_ring *ring,
                        const struct rbx_scan *scan) {
  const struct rbx_scan visitor = *scan;
  uint64_t scanned = 0, hits = 0;
  if (scan->kind == RBX_SCAN_MINOR) {
    struct rbx_young_range young = rbx_young_range();
    for (struct rbx_ring *link = ring->next; link != ring; link = link->next, scanned++) {
      value *slot = &rbx_ring_node(link)->base.v;
      if (rbx_is_in(young, *slot)) {
        rbx_visit(&visitor, *slot, slot);
        hits++;
      }
    }
  } else {
    for (struct rbx_ring *link = ring->next; link != ring; link = link->next, scanned++) {
      value *slot = &rbx_ring_node(link)->base.v;
      rbx_visit(&visitor, *slot, slot);
    }
  }
  store->counts.young_hits += hits;
  rbx_count_scanned(store, scan, scanned);
}

void rbx_node_ring_abandon(struct rbx_ring *ring) {
  RBX_RING_FOR_EACH (link, ring)
    rbx_ring_node(link)->base.owner = 0;
  rbx_ring_init(ring);
}

uint64_t rbx_node_ring_check(struct rbx_store *store, struct rbx_ring *ring, bool may_be_young) {
  uint64_t count = 0;
  RBX_RING_FOR_EACH (link, ring) {
    const struct rbx_node *node = &rbx_ring_node(link)->base;
    RBX_CHECK(link->next->previous == link && link->previous->next == link);
    RBX_CHECK(node->owner == rbx_key_of(store));
    RBX_CHECK(may_be_young || !rbx_is_young(node->v));
    count++;
  }
  return count;
}
