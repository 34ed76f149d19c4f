/* Keeps arrays of ours from making OCaml 5's major cycles longer. For one file only.
 *
 * Each word that the program allocates pays for a few words of marking and sweeping, and a cycle
 * lasts until all of that is done. So a word that we keep in the heap also lets about three words
 * of garbage pile up. Instead, each allocated word pays for one word more, until our share is done.
 * That makes slices a quarter longer, at the usual space_overhead, for a part of the cycle.
 *
 * Only the size of the heap rests on this. OCaml 4 and 5.5 have no such account to draw on. */
#ifndef RBX_PACING_H
#define RBX_PACING_H

#include <stdatomic.h>

#include "runtime/runtime.h"

#if OCAML_VERSION_MAJOR >= 5 && OCAML_VERSION < 50500

static _Atomic intnat rbx_work_owed;
static _Atomic caml_timing_hook rbx_slice_hook_before_ours;

/* The runtime has just counted the domain's allocation. The next slice makes up the debt. */
static void rbx_pacing_hook(void) {
  static uintnat counted[RBX_MAX_DOMAINS];
  caml_timing_hook previous = rbx_slice_hook_before_ours;
  if (previous != NULL)
    previous();
  caml_domain_state *domain = Caml_state;
  RBX_ORDERED(&counted[domain->id]);
  intnat allocated = (intnat)(domain->stat_major_words - counted[domain->id]), owed = rbx_work_owed;
  counted[domain->id] = domain->stat_major_words;
  RBX_ORDERED(&counted[domain->id]);
  intnat work = allocated < owed ? allocated : owed;
  if (work > 0) {
    rbx_work_owed -= work;
    domain->major_work_done_between_slices -= work;
  }
}

/* As marking starts, by one domain: so many words are to be swept and marked in this cycle. */
static inline void rbx_pace_cycle_for(size_t words) {
  static bool is_hooked;
  rbx_work_owed = 2 * (intnat)words;
  if (words == 0 || is_hooked)
    return;
  is_hooked = true;
  rbx_slice_hook_before_ours = caml_major_slice_begin_hook;
  caml_major_slice_begin_hook = rbx_pacing_hook;
}

#else
static inline void rbx_pace_cycle_for(size_t words) { (void)words; }
#endif

#endif
