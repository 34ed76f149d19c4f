#ifndef RBX_SCAN_H
#define RBX_SCAN_H

#include "core/store.h"

/* The runtime's scan hook: scans the domain's store and, on the main domain, the orphans. */
RBX_INTERNAL void rbx_scan_domain(const struct rbx_scan *scan, int domain);

/* For strategies: records the slots that a scan read. */
static inline void rbx_count_scanned(struct rbx_store *store, const struct rbx_scan *scan,
                                     uint64_t slots) {
  if (scan->kind == RBX_SCAN_MINOR)
    store->counts.minor_slots_scanned += slots;
  else
    store->counts.major_slots_scanned += slots;
}

#endif
