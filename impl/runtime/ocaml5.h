/* The inline part of runtime.h for OCaml 5. */
#ifndef RBX_OCAML5_H
#define RBX_OCAML5_H

#include <assert.h> /* 5.5's sizeclasses.h needs these two first */
#include <limits.h>

#define CAML_INTERNALS
#include <caml/address_class.h>
#include <caml/domain.h>
#include <caml/major_gc.h>
#include <caml/memory.h>
#include <caml/minor_gc.h>
#include <caml/mlvalues.h>
#include <caml/roots.h>

#include "runtime/ocaml5_mark_stack.h"

struct rbx_scan {
  enum rbx_scan_kind kind;
  scanning_action action;
  void *data;
};

static inline enum rbx_scan_kind rbx_kind_of_scan(scanning_action action,
                                                  scanning_action_flags flags) {
  return flags & SCANNING_ONLY_YOUNG_VALUES ? RBX_SCAN_MINOR
         : action == caml_darken            ? RBX_SCAN_MARK
                                            : RBX_SCAN_OTHER;
}

/* A lone domain owns every block that it marks, so the runtime's bound is right for it. */
static inline bool rbx_mark_stack_may_overrun(void) { return caml_domain_is_multicore(); }

/* Every domain must be in the same stop-the-world section. */
static inline void rbx_wait_for_all_domains(void) {
#if OCAML_VERSION >= 50300
  caml_global_barrier(caml_global_barrier_num_participating());
#else
  caml_global_barrier();
#endif
}

/* From 5.5, roots are marked at the end of a minor GC, and a domain resumes as soon as its own are.
 * It could then take a value from a root that is yet to be scanned, and delete the root, or adopt a
 * store in the middle of its scan. So a hook ends with the barrier that older releases have. */
enum { RBX_MARKS_WITHOUT_BARRIER = OCAML_VERSION >= 50500 };

/* The body of a scan hook, which has a flag of its own.
 *
 * A domain that has resumed may install the hook before another has marked. That one must not wait
 * alone, and has no root of ours to mark. Each marking follows a minor scan by all domains, which
 * they all end before any resumes, so they agree on the flag. */
static inline void rbx_scan_in_hook(void (*scan_roots)(const struct rbx_scan *, int domain),
                                    struct rbx_scan scan, int domain,
                                    atomic_bool *minor_scan_seen) {
  if (scan.kind == RBX_SCAN_MINOR && !*minor_scan_seen)
    *minor_scan_seen = true;
  bool needs_barrier = RBX_MARKS_WITHOUT_BARRIER && scan.kind == RBX_SCAN_MARK;
  if (needs_barrier && !*minor_scan_seen)
    return;
  if (scan.kind == RBX_SCAN_MARK && rbx_mark_stack_may_overrun())
    scan.action = rbx_darken_with_room;
  scan_roots(&scan, domain);
  if (needs_barrier)
    rbx_wait_for_all_domains();
}

/* Other domains may call the hook at once, or add theirs. So it is saved before it is replaced. */
#define RBX_CHAIN_HOOK(hook, saved, ours)                                                          \
  do {                                                                                             \
    __typeof__(&(ours)) previous = (hook);                                                         \
    do                                                                                             \
      (saved) = previous;                                                                          \
    while (!atomic_compare_exchange_weak(&(hook), &previous, ours));                               \
  } while (0)

static inline void rbx_visit(const struct rbx_scan *scan, value v, value *slot) {
  if (RBX_LIKELY(v != 0))
    scan->action(scan->data, v, slot);
}

static inline struct rbx_young_range rbx_young_range(void) {
  return (struct rbx_young_range){caml_minor_heaps_start,
                                  caml_minor_heaps_end - caml_minor_heaps_start};
}

/* Up to 5.3, a shutdown frees the main domain's state without notice, and leaves Caml_state set. So
 * that domain is known by the address alone, from setup or else from the first scan. */
RBX_INTERNAL caml_domain_state *_Atomic rbx_main_domain;

static inline int rbx_domain_id(void) { return Caml_state == rbx_main_domain ? 0 : Caml_state->id; }

static inline void rbx_remember(value *slot) {
  Ref_table_add(&Caml_state->minor_tables->major_ref, slot);
}

#endif
