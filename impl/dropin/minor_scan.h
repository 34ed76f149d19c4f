/* The minor GC reads the groups that are written.
 *
 * A generational zone with work for it is due: it is on the list of the domain that made it so.
 * Setting `is_due` gives the right to list it, and taking a whole list gives its zones to one
 * domain. Each domain takes its own list, whose slots are likely to be in its cache, and then any
 * that are left. So it does not matter which domains exist, or which comes first.
 *
 * A scan clears `is_due` when it has done with the zone, and lists the zone again if work has come
 * meanwhile. Only a finaliser can bring any, and no young value with it, so that work can wait.
 * Plain zones always have work, and the main domain does it. */
#ifndef RBX_DROPIN_MINOR_SCAN_H
#define RBX_DROPIN_MINOR_SCAN_H

#include "dropin/table.h"

/* For a generational zone, by a thread that has a domain, or in a scan. */
RBX_INTERNAL void rbx_zone_make_due(struct rbx_zone *zone, int domain);

RBX_INTERNAL void rbx_table_scan_minor(struct rbx_table *table, const struct rbx_scan *scan,
                                       int domain);

#endif
