/* Each mirror (core/mirror_chain.h) holds the values of one leaf, a row for each group, in the
 * order of their addresses. A value that has no place there is visited as marking starts.
 *
 * Every change to a root leaves its group stale or written, and a plain root's is always written.
 * As marking starts those groups are copied again, and one that does not fit stays stale. So the
 * mirrors and the visits then hold exactly the roots' values, which is all that the chain asks.
 *
 * In each scan, one domain at a time has a zone, and with it the zone's mirrors and their chain.
 * The runtime's barriers order one scan with the next. */
#ifndef RBX_DROPIN_MIRRORS_H
#define RBX_DROPIN_MIRRORS_H

#include "dropin/table.h"

static inline size_t rbx_row_size(const struct rbx_leaf *leaf, size_t group) {
  return (size_t)(leaf->rows[group + 1] - leaf->rows[group]);
}

/* In a minor scan, which found so many of the leaf's roots without a place in their rows. Gives the
 * leaf a larger mirror if it has far outgrown its own. */
RBX_INTERNAL void rbx_mirror_new_roots(struct rbx_zone *zone, size_t leaf, size_t unplaced);

/* In a minor scan: renews mirrors that the start of marking found unfit, while *allowance lasts. */
RBX_INTERNAL void rbx_mirror_waiting_leaves(struct rbx_zone *zone, size_t *allowance);

/* Brings the zone's mirrors up to date, and visits them and whatever they lack. */
RBX_INTERNAL void rbx_zone_start_marking(struct rbx_zone *zone, const struct rbx_scan *scan);

/* Of all zones. */
RBX_INTERNAL size_t rbx_words_in_mirrors(void);

#endif
