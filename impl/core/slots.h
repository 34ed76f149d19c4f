/* Slots that may be free. */
#ifndef RBX_SLOTS_H
#define RBX_SLOTS_H

#include "runtime/compiler.h"
#include "runtime/public.h"

/* Strategies reach one through these, since debug.h may have poisoned it. */
RBX_IGNORES_POISON static inline value rbx_peek(const value *slot) { return *slot; }
RBX_IGNORES_POISON static inline void rbx_poke(value *slot, value v) { *slot = v; }

/* Free lists that the collector may read: a link is a slot's address plus one, which it takes for
 * an integer. */
enum { RBX_END = 1 }; /* the link to NULL */

static inline value rbx_link_to(const value *slot) { return (value)slot + 1; }
static inline value *rbx_follow(value link) { return (value *)(link - 1); }

#endif
