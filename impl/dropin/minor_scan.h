/* The scans of the minor GC, which read every plain root, and the generational ones that are
 * queued.
 *
 * A call that lists a root leaves its shard *due*: it sets `is_due` and the shard's bit in a word,
 * both under the lock. A scan takes the bit, and then clears `is_due` under the lock. So it sees
 * the root, or the call sets the bit again. Each domain scans until no bit is left, which covers
 * what its finalisers list meanwhile. */
#ifndef RBX_DROPIN_MINOR_SCAN_H
#define RBX_DROPIN_MINOR_SCAN_H

#include "dropin/table.h"

/* Under the shard's lock. */
RBX_INTERNAL void rbx_shard_make_due(struct rbx_shard *shard);

/* Every domain calls this. */
RBX_INTERNAL void rbx_table_scan_minor(const struct rbx_scan *scan, int domain);

#endif
