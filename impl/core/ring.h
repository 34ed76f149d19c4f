/* Intrusive circular doubly linked lists. A ring is its head, which is not an element. */
#ifndef RBX_RING_H
#define RBX_RING_H

#include <stdbool.h>
#include <stddef.h>

struct rbx_ring {
  struct rbx_ring *next, *previous;
};

#define RBX_CONTAINER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* The body may remove `link`, and no other element. */
#define RBX_RING_FOR_EACH(link, ring)                                                              \
  for (struct rbx_ring * (link) = (ring)->next, *link##_next = (link)->next; (link) != (ring);     \
       (link) = link##_next, link##_next = (link)->next)

static inline void rbx_ring_init(struct rbx_ring *ring) { ring->next = ring->previous = ring; }

static inline bool rbx_ring_is_empty(const struct rbx_ring *ring) { return ring->next == ring; }

static inline void rbx_ring_push_front(struct rbx_ring *ring, struct rbx_ring *link) {
  struct rbx_ring *first = ring->next;
  link->next = first;
  link->previous = ring;
  first->previous = link;
  ring->next = link;
}

static inline void rbx_ring_push_back(struct rbx_ring *ring, struct rbx_ring *link) {
  rbx_ring_push_front(ring->previous, link);
}

static inline void rbx_ring_remove(const struct rbx_ring *link) {
  struct rbx_ring *next = link->next, *previous = link->previous;
  previous->next = next;
  next->previous = previous;
}

/* Moves every element of `from` to the front of `to`. */
static inline void rbx_ring_splice(struct rbx_ring *to, struct rbx_ring *from) {
  if (rbx_ring_is_empty(from))
    return;
  from->previous->next = to->next;
  to->next->previous = from->previous;
  to->next = from->next;
  to->next->previous = to;
  rbx_ring_init(from);
}

#endif
