/* Single collections, for a replay that must have just those of its recording. Gc's functions do
 * not serve, since each may bring on more of the collector's work. For a program of one domain. */
#ifndef RBX_COLLECTIONS_H
#define RBX_COLLECTIONS_H

#include "runtime/runtime.h"

#include <caml/major_gc.h>
#include <caml/minor_gc.h>
#include <caml/signals.h>

/* rbx_run_minor_collection does nothing on OCaml 4 if the minor heap is empty, and the other two
 * need it empty there. On OCaml 5 they start with that many minor collections of their own. */
#if OCAML_VERSION_MAJOR >= 5

/* From 5.5, marking waits for a minor collection, so slices alone never end a cycle. */
#define RBX_MARKING_WAITS (OCAML_VERSION >= 50500)

enum {
  RBX_MINORS_IN_A_CYCLE = 1 + RBX_MARKING_WAITS,
  RBX_MINORS_IN_A_COMPACTION = 2,
  RBX_COMPACTION_HAS_A_CYCLE = 1
};

static inline void rbx_withdraw_requests(void) {
  Caml_state->requested_minor_gc = 0;
  Caml_state->requested_major_slice = 0;
  Caml_state->requested_global_major_slice = 0;
  Caml_state->major_slice_epoch = atomic_load(&caml_major_slice_epoch);
  caml_process_pending_actions(); /* or each allocation would look for them */
}

static inline void rbx_run_minor_collection(void) {
  caml_empty_minor_heaps_once();
  rbx_withdraw_requests();
}

static inline void rbx_run_major_cycle(void) {
#if RBX_MARKING_WAITS
  caml_finish_major_cycle(0);
#else
  enum { LONG_SLICE = 1 << 30 }; /* words */
  uintnat before = caml_major_cycles_completed;
  while (caml_major_cycles_completed == before)
    caml_major_collection_slice(LONG_SLICE);
#endif
  rbx_withdraw_requests();
}

static inline void rbx_run_compaction(void) {
#if OCAML_VERSION >= 50200
  caml_finish_major_cycle(1);
#else
  caml_finish_major_cycle(); /* 5.1 cannot compact */
#endif
  rbx_withdraw_requests();
}

#else

#include <caml/compact.h>

enum { RBX_MINORS_IN_A_CYCLE = 0, RBX_MINORS_IN_A_COMPACTION = 0, RBX_COMPACTION_HAS_A_CYCLE = 0 };

static inline void rbx_withdraw_requests(void) {
  Caml_state->requested_minor_gc = 0;
  Caml_state->requested_major_slice = 0;
  caml_process_pending_actions(); /* or each allocation would look for them */
}

static inline void rbx_run_minor_collection(void) {
  caml_empty_minor_heap();
  rbx_withdraw_requests();
}

static inline void rbx_run_major_cycle(void) {
  caml_finish_major_cycle();
  rbx_withdraw_requests();
}

static inline void rbx_run_compaction(void) {
  enum { SAME_POLICY = -1 };
  if (caml_gc_phase != Phase_idle)
    caml_finish_major_cycle();
  caml_compact_heap(SAME_POLICY);
  rbx_withdraw_requests();
}

#endif
#endif
