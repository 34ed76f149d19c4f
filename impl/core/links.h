/* Free lists that the collector may read: a link is a slot's address plus one, which it takes for
 * an integer. */
#ifndef RBX_LINKS_H
#define RBX_LINKS_H

#include "runtime/runtime.h"

enum { END = 1 }; /* the link to NULL */

static inline value link_to(const value *slot) { return (value)slot + 1; }
static inline value *slot_at(value link) { return (value *)(link - 1); }

#endif
