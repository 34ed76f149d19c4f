/* Keeps arrays of ours from making major cycles longer. For one file only.
 *
 * Each word that the program allocates pays for a few words of marking and sweeping, and a cycle
 * lasts until all of that is done. So a word that we keep in the heap also lets two or three words
 * of garbage pile up. Instead, each allocated word pays for more work, until our share is done.
 * That makes slices half as long again, at the usual space_overhead, for a part of the cycle.
 *
 * Only the size of the heap rests on this. */
#ifndef RBX_PACING_H
#define RBX_PACING_H

#include <stdatomic.h>

#include "runtime/runtime.h"

/* In words of marking and sweeping. The runtime's own rate is about 4. */
#ifndef RBX_EXTRA_WORK_PER_WORD
#define RBX_EXTRA_WORK_PER_WORD 2
#endif

static _Atomic intnat rbx_work_owed;
static _Atomic caml_timing_hook rbx_slice_hook_before_ours;

/* Returns as much of this work as is owed, which then no longer is. */
static inline intnat rbx_take_work(intnat work) {
  intnat owed = rbx_work_owed;
  if (work <= 0 || owed <= 0)
    return 0;
  if (work > owed)
    work = owed;
  rbx_work_owed -= work;
  return work;
}

#if OCAML_VERSION_MAJOR >= 5

static inline uintnat rbx_cycles_completed(void) { return caml_major_cycles_completed; }

/* Since the domain's last slice. The first has none to compare with, and must not pay for the whole
 * past at once. The runtime has just brought its count up to date. */
static inline intnat rbx_words_allocated(const caml_domain_state *domain) {
  static uintnat counted[RBX_MAX_DOMAINS];
  RBX_ORDERED(&counted[domain->id]);
  uintnat before = counted[domain->id];
  counted[domain->id] = domain->stat_major_words;
  RBX_ORDERED(&counted[domain->id]);
  return before != 0 ? (intnat)(domain->stat_major_words - before) : 0;
}

/* The next slice makes up the work that this takes from the count. Up to 5.3, work that the program
 * orders, as by Gc.major, lets the collector rest for as long afterwards. Our share must not. */
static inline void rbx_add_work_to_slices(void) {
  caml_domain_state *domain = Caml_state;
  intnat wanted = RBX_EXTRA_WORK_PER_WORD * rbx_words_allocated(domain);
  if (OCAML_VERSION < 50400)
    wanted += domain->slice_budget / 2;
  intnat work = rbx_take_work(wanted);
#if OCAML_VERSION >= 50500
  domain->sweep_work_done_between_slices -= work;
#else
  domain->major_work_done_between_slices -= work;
#endif
}

#else

static inline uintnat rbx_cycles_completed(void) { return Caml_state->stat_major_collections; }

/* The slice is about to be sized by the words allocated, and will then add them to a statistic. */
static inline void rbx_add_work_to_slices(void) {
  enum { MARKED_PER_WORD = 3 };
  intnat allocated = (intnat)caml_allocated_words;
  intnat words = rbx_take_work(RBX_EXTRA_WORK_PER_WORD * allocated) / MARKED_PER_WORD;
  caml_allocated_words += words;
  Caml_state->stat_major_words -= (double)words;
}

#endif

static void rbx_pacing_hook(void) {
  caml_timing_hook previous = rbx_slice_hook_before_ours;
  if (previous != NULL)
    previous();
  rbx_add_work_to_slices();
}

/* As marking starts: so many more words are to be swept and marked in this cycle. What is left of
 * the last cycle's debt is forgiven. If domains race to do that, a share may be forgiven too. */
static inline void rbx_pace_cycle_for(size_t words) {
  static _Atomic uintnat cycle;
  static atomic_bool is_hooked;
  if (atomic_exchange(&cycle, rbx_cycles_completed()) != rbx_cycles_completed())
    rbx_work_owed = 0;
  rbx_work_owed += 2 * (intnat)words;
  if (words > 0 && !atomic_exchange(&is_hooked, true))
    RBX_CHAIN_HOOK(caml_major_slice_begin_hook, rbx_slice_hook_before_ours, rbx_pacing_hook);
}

#endif
