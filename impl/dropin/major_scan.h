/* The scans of the major GC, in which every domain calls one of these.
 *
 * OCaml 5's domains do not share marking: each finishes what it has visited. So they share out the
 * zones as marking starts. A domain takes a zone by exchanging the cycle's number into it, first
 * those that it last wrote to, and then any that are left. */
#ifndef RBX_DROPIN_MAJOR_SCAN_H
#define RBX_DROPIN_MAJOR_SCAN_H

#include "dropin/table.h"

RBX_INTERNAL void rbx_table_start_marking(struct rbx_table *table, const struct rbx_scan *scan,
                                          int domain);

/* The main domain visits each slot and each mirror once, which OCaml 4's compactor needs. */
RBX_INTERNAL void rbx_table_visit_all(struct rbx_table *table, const struct rbx_scan *scan,
                                      int domain);

#endif
