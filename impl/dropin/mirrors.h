/* A mirror is an ordinary array in the major heap, with a copy of the value at each of a run of a
 * set's places. The runtime marks it in slices, which spares the pause in which marking starts.
 *
 * The runtime reads every root in that pause, so it does not matter how a value got there. We too
 * compare every slot with its copy. Mirrors are written then, and at no other time. OCaml marks a
 * snapshot, so the marker finds the roots as they were, whatever the program does meanwhile.
 *
 * A value without a copy is visited in the pause, as the runtime would. */
#ifndef RBX_DROPIN_MIRRORS_H
#define RBX_DROPIN_MIRRORS_H

#include "dropin/set.h"

/* With 256, marking and sweeping the arrays made a whole cycle a fifth slower. */
enum { RBX_PLACES_IN_MIRROR = 2048 };
_Static_assert((int)RBX_PLACES_IN_MIRROR >= (int)RBX_HEAP_ARRAY_MIN, "no finaliser may run");

/* Of one set, for its first places. All zeros is none. */
struct rbx_mirrors {
  value *arrays;
  size_t count;
};

/* Adds the mirrors that the set is worth, as far as memory allows. OCaml 5 does not look inside an
 * array that is made as marking starts, so there this is for a minor scan. */
RBX_INTERNAL void rbx_mirrors_extend(struct rbx_mirrors *mirrors, const struct rbx_set *set);

/* As marking starts: brings the mirrors up to date, and visits them and whatever they lack. Only
 * this drops mirrors, so few become garbage in one cycle. */
RBX_INTERNAL void rbx_mirrors_mark(struct rbx_mirrors *mirrors, const struct rbx_set *set,
                                   const struct rbx_scan *scan);

/* Visits the arrays themselves, which a compaction may move. */
RBX_INTERNAL void rbx_mirrors_visit(struct rbx_mirrors *mirrors, const struct rbx_scan *scan);

/* Does not touch the heap. */
RBX_INTERNAL void rbx_mirrors_free(struct rbx_mirrors *mirrors);

/* Of all sets. */
RBX_INTERNAL size_t rbx_words_in_mirrors(void);

#endif
