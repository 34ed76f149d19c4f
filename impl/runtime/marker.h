/* Lets the major GC mark a block that lies outside its heap, in slices, as it would an array.
 * This rests on the marker's internals, so it is on only where it has been tested. */
#ifndef RBX_MARKER_H
#define RBX_MARKER_H

#include "runtime/runtime.h"

/* One request to the marker: in which cycle, and on whose mark stack. */
struct rbx_marking {
  uintptr_t cycle;
  int domain;
};

#if OCAML_VERSION == 50300 && defined(__x86_64__)

#include <caml/major_gc.h>
#include <caml/shared_heap.h>

enum { RBX_MARKER_TAKES_BLOCKS = true };

/* The header of a block that needs no marking in this cycle. As the next starts, the colours
 * rotate and it reads as unmarked. */
static inline header_t rbx_marked_header(size_t words) {
  return Make_header(words, 0, caml_global_heap_state.MARKED);
}

/* Returns whether the block was marked. */
static inline bool rbx_unmark(value block) {
  bool was_marked = is_marked(block);
  ((header_t *)block)[-1] = With_status_hd(Hd_val(block), caml_global_heap_state.UNMARKED);
  return was_marked;
}

/* In a scan of kind RBX_SCAN_MARK: has the marker read the block, and all that it leads to. */
static inline struct rbx_marking rbx_mark_later(const struct rbx_scan *scan, value block) {
  rbx_visit(scan, block, NULL);
  return (struct rbx_marking){caml_major_cycles_completed, Caml_state->unique_id};
}

/* True only if the marker is done with the block. A mark stack is never passed to another domain.
 */
static inline bool rbx_marking_is_over(struct rbx_marking marking) {
  return (marking.domain == Caml_state->unique_id && Caml_state->marking_done) ||
         caml_gc_phase != Phase_sweep_and_mark_main || marking.cycle != caml_major_cycles_completed;
}

/* The deletion barrier: keeps the value alive through this cycle. */
static inline void rbx_shade(value v) { caml_darken(Caml_state, v, NULL); }

#else

enum { RBX_MARKER_TAKES_BLOCKS = false };

static inline header_t rbx_marked_header(size_t words) { return (void)words, 0; }

static inline bool rbx_unmark(value block) { return (void)block, false; }

static inline struct rbx_marking rbx_mark_later(const struct rbx_scan *scan, value block) {
  return (void)scan, (void)block, (struct rbx_marking){0};
}

static inline bool rbx_marking_is_over(struct rbx_marking marking) { return (void)marking, true; }

static inline void rbx_shade(value v) { (void)v; }

#endif
#endif
