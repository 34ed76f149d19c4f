/* The scans of the major GC, in which every domain calls one of these. */
#ifndef RBX_DROPIN_MAJOR_SCAN_H
#define RBX_DROPIN_MAJOR_SCAN_H

#include "dropin/table.h"

/* OCaml 5's domains do not share marking: each finishes what it has visited. So they share out the
 * shards. A domain takes one by exchanging the cycle's number into it. */
RBX_INTERNAL void rbx_table_start_marking(const struct rbx_scan *scan, int domain);

/* The main domain visits each slot and each mirror once, which OCaml 4's compactor needs. */
RBX_INTERNAL void rbx_table_visit_all(const struct rbx_scan *scan, int domain);

#endif
