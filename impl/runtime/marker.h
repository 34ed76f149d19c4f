/* Lets the major GC mark a block that lies outside its heap, in slices, as it would an array.
 * It is off: the barrier is unsound on half-promoted closures, and on lazy values being forced. */
#ifndef RBX_MARKER_H
#define RBX_MARKER_H

#include "runtime/runtime.h"

/* One request to the marker: in which cycle, and on whose mark stack. */
struct rbx_marking {
  uintptr_t cycle;
  int domain;
};

enum { RBX_MARKER_TAKES_BLOCKS = false };

static inline header_t rbx_marked_header(size_t words) { return (void)words, 0; }

static inline bool rbx_unmark(value block) { return (void)block, false; }

static inline struct rbx_marking rbx_mark_later(const struct rbx_scan *scan, value block) {
  return (void)scan, (void)block, (struct rbx_marking){0};
}

static inline bool rbx_marking_is_over(struct rbx_marking marking) { return (void)marking, true; }

static inline void rbx_shade(value v) { (void)v; }

#endif
