/* A mirror is an ordinary array in the major heap that holds copies of some roots' values. The
 * runtime marks it in slices, in their place. Each leads to the next of its chain, so one visit
 * keeps them all.
 *
 * OCaml marks a snapshot. A mirror is written when it is made and when marking starts, and at no
 * other time. So the marker sees the roots as they were when it started, whatever the program does
 * to them meanwhile, and no operation on a root needs a barrier.
 *
 * Which root has which field is the user's business, as is keeping two threads from one chain. */
#ifndef CARDROOT_MIRROR_CHAIN_H
#define CARDROOT_MIRROR_CHAIN_H

#include "runtime/heap_array.h"

#include "core/ring.h"

/* All zeros is no mirror. */
struct rbx_mirror {
  value array;
  size_t words;            /* known without the heap, which a shutdown may have freed */
  struct rbx_ring chained; /* while there is an array */
  struct rbx_ring stale;   /* while its link leads to a dropped array; else a ring of its own */
};

struct rbx_mirror_chain {
  struct rbx_ring mirrors; /* newest first */
  struct rbx_ring stale;
  size_t words; /* of all its mirrors */
};

/* The first and the last field are the chain's. */
enum { RBX_MIRROR_RESERVED = 2 };

static inline value *rbx_mirror_fields(const struct rbx_mirror *mirror) {
  return (value *)mirror->array;
}

static inline size_t rbx_mirror_words_for(size_t values) {
  size_t words = values + RBX_MIRROR_RESERVED;
  return words > RBX_HEAP_ARRAY_MIN ? words : RBX_HEAP_ARRAY_MIN;
}

/* A root may hold 0, which OCaml 5's marker would follow. Written so that loops vectorise. */
static inline value rbx_markable(value word) { return word | (value)(((uintptr_t)word - 1) >> 63); }

/* Forgets any mirrors. They become garbage, once a marker that is under way has finished them. */
static inline void rbx_chain_init(struct rbx_mirror_chain *chain) {
  rbx_ring_init(&chain->mirrors);
  rbx_ring_init(&chain->stale);
  chain->words = 0;
}

static inline bool rbx_chain_is_empty(const struct rbx_mirror_chain *chain) {
  return rbx_ring_is_empty(&chain->mirrors);
}

static inline struct rbx_mirror *rbx_mirror_at(const struct rbx_ring *chained) {
  return RBX_CONTAINER(chained, struct rbx_mirror, chained);
}

static inline value *rbx_mirror_link(const struct rbx_mirror *mirror) {
  return rbx_chain_field(mirror->array, mirror->words);
}

static inline value rbx_array_after(const struct rbx_mirror_chain *chain,
                                    const struct rbx_mirror *mirror) {
  const struct rbx_ring *next = mirror->chained.next;
  return next != &chain->mirrors ? rbx_mirror_at(next)->array : Val_unit;
}

static inline bool rbx_mirror_is_sound(const struct rbx_mirror_chain *chain,
                                       const struct rbx_mirror *mirror) {
  return Wosize_val(mirror->array) == mirror->words &&
         (!rbx_ring_is_empty(&mirror->stale) ||
          *rbx_mirror_link(mirror) == rbx_array_after(chain, mirror));
}

/* Does not touch the heap. The array stays in the marker's chain until marking next starts. */
static inline void rbx_mirror_drop(struct rbx_mirror_chain *chain, struct rbx_mirror *mirror) {
  if (mirror->words == 0)
    return;
  const struct rbx_ring *previous = mirror->chained.previous;
  if (previous != &chain->mirrors && rbx_ring_is_empty(&rbx_mirror_at(previous)->stale))
    rbx_ring_push_front(&chain->stale, &rbx_mirror_at(previous)->stale);
  rbx_ring_remove(&mirror->chained);
  rbx_ring_remove(&mirror->stale);
  chain->words -= mirror->words;
  *mirror = (struct rbx_mirror){0};
}

/* Gives the mirror a new array, full of unit, or leaves it as it is if memory is short.
 * The marker does not look inside a block that is made during marking. So this is not for the scan
 * in which OCaml 5 starts marking, where the new array would cut off those behind it. Nor do arrays
 * speed up the major GC, so few may be dropped in one cycle. */
static inline bool rbx_mirror_renew(struct rbx_mirror_chain *chain, struct rbx_mirror *mirror,
                                    size_t words) {
  value array = rbx_heap_array(words);
  if (array == Val_unit)
    return false;
  for (size_t i = 0; i < words; i++)
    ((value *)array)[i] = Val_unit;
  rbx_mirror_drop(chain, mirror);
  mirror->array = array;
  mirror->words = words;
  chain->words += words;
  rbx_ring_init(&mirror->stale);
  rbx_ring_push_front(&chain->mirrors, &mirror->chained);
  *rbx_mirror_link(mirror) = rbx_array_after(chain, mirror);
  return true;
}

/* For a compaction, which may move any array. */
static inline void rbx_chain_visit_all(struct rbx_mirror_chain *chain,
                                       const struct rbx_scan *scan) {
  RBX_RING_FOR_EACH (link, &chain->mirrors)
    rbx_visit(scan, rbx_mirror_at(link)->array, &rbx_mirror_at(link)->array);
}

/* As marking starts, once every mirror holds its roots' values. */
static inline void rbx_chain_mark(struct rbx_mirror_chain *chain, const struct rbx_scan *scan) {
  RBX_RING_FOR_EACH (link, &chain->stale) {
    struct rbx_mirror *mirror = RBX_CONTAINER(link, struct rbx_mirror, stale);
    *rbx_mirror_link(mirror) = rbx_array_after(chain, mirror);
    rbx_ring_init(link);
  }
  rbx_ring_init(&chain->stale);
  /* On its way along the chain, the marker leaves some of each mirror's values on its stack. */
  if (rbx_mark_stack_may_overrun()) {
    rbx_chain_visit_all(chain, scan);
  } else if (!rbx_chain_is_empty(chain)) {
    struct rbx_mirror *first = rbx_mirror_at(chain->mirrors.next);
    rbx_visit(scan, first->array, &first->array);
  }
}

#endif
