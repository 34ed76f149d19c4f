/* Ordinary arrays in the major heap, made where the program must not notice: in a noalloc stub, or
 * in a minor scan. */
#ifndef RBX_HEAP_ARRAY_H
#define RBX_HEAP_ARRAY_H

#include <assert.h> /* this and the next for the sizeclasses.h of OCaml 5.5 */
#include <limits.h>

#include "runtime/runtime.h"

#include <caml/address_class.h>
#if OCAML_VERSION_MAJOR >= 5
#include <caml/shared_heap.h>
#include <caml/sizeclasses.h>
#else
#include <caml/major_gc.h>
#endif

/* OCaml 5 sweeps to find room for a smaller block, and sweeping runs finalisers. */
enum { RBX_HEAP_ARRAY_MIN = 128 };
#ifdef SIZECLASS_MAX
_Static_assert(Whsize_wosize(RBX_HEAP_ARRAY_MIN) > SIZECLASS_MAX, "allocating it may sweep");
#endif

/* Returns Val_unit if memory is short. The caller fills the array with old values before the next
 * collection. Nothing is raised, collected or sampled by Memprof, which would walk a stack that a
 * noalloc stub has not saved. Nor does the array speed up the major GC, so the caller must bound
 * what it drops in one cycle. */
static inline value rbx_heap_array(size_t words) {
#if OCAML_VERSION_MAJOR < 5
  uintnat allocated = caml_allocated_words;
  caml_allocated_words = 0;
  value array = caml_alloc_shr_no_track_noexc(words, 0);
  caml_allocated_words = allocated;
  return array != 0 ? array : Val_unit;
#else
#if OCAML_VERSION < 50200
  value *header = caml_shared_try_alloc(Caml_state->shared_heap, words, 0, 0, false);
#else
  value *header = caml_shared_try_alloc(Caml_state->shared_heap, words, 0, 0);
#endif
  return header != NULL ? Val_hp(header) : Val_unit;
#endif
}

/* The field by which to chain large arrays, the first or the last, so that the mark stack stays
 * shallow. OCaml 4.13's marker stacks an array's children and takes the last one first. Later ones
 * take them in order, and OCaml 5's overruns a stack that holds only unfinished large arrays. */
static inline value *rbx_chain_field(value array, size_t words) {
  return (value *)array + (OCAML_VERSION < 41400 ? 0 : words - 1);
}

/* Whether the marker may one day replace this value, in an array, by another. OCaml 4.13 does so
 * with a forced lazy value: it keeps the old block through that cycle, and no longer. */
enum { RBX_MARKER_REPLACES = OCAML_VERSION < 41400 };

static inline bool rbx_marker_may_replace(value v) {
#if OCAML_VERSION < 41400
  return Is_block(v) && Is_in_heap(v) && (Tag_val(v) == Lazy_tag || Tag_val(v) == Forward_tag);
#else
  return (void)v, false;
#endif
}

#endif
