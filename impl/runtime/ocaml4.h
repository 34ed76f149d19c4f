/* The inline part of runtime.h for OCaml 4.13 and 4.14. */
#ifndef RBX_OCAML4_H
#define RBX_OCAML4_H

#define CAML_INTERNALS
#include <caml/major_gc.h>
#include <caml/memory.h>
#include <caml/minor_gc.h>
#include <caml/mlvalues.h>
#include <caml/roots.h>

struct rbx_scan {
  enum rbx_scan_kind kind;
  scanning_action action;
};

static inline enum rbx_scan_kind rbx_kind_of_scan(scanning_action action) {
  return action == caml_oldify_one ? RBX_SCAN_MINOR
         : action == caml_darken   ? RBX_SCAN_MARK
                                   : RBX_SCAN_OTHER;
}

static inline bool rbx_mark_stack_may_overrun(void) { return false; }

#define RBX_CHAIN_HOOK(hook, saved, ours)                                                          \
  do {                                                                                             \
    (saved) = (hook);                                                                              \
    (hook) = (ours);                                                                               \
  } while (0)

static inline void rbx_visit(const struct rbx_scan *scan, value v, value *slot) {
  if (RBX_LIKELY(v != 0))
    scan->action(v, slot);
}

static inline struct rbx_young_range rbx_young_range(void) {
  uintptr_t start = (uintptr_t)Caml_state->young_start;
  return (struct rbx_young_range){start, (uintptr_t)Caml_state->young_end - start};
}

static inline int rbx_domain_id(void) { return 0; }

static inline void rbx_remember(value *slot) { add_to_ref_table(Caml_state->ref_table, slot); }

#endif
