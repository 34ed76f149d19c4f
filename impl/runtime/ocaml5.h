/* The inline part of runtime.h for OCaml 5. */
#ifndef RBX_OCAML5_H
#define RBX_OCAML5_H

#include <assert.h> /* 5.5's sizeclasses.h needs these two first */
#include <limits.h>

#define CAML_INTERNALS
#include <caml/address_class.h>
#include <caml/memory.h>
#include <caml/minor_gc.h>
#include <caml/mlvalues.h>
#include <caml/roots.h>

struct rbx_scan {
  enum rbx_scan_kind kind;
  scanning_action action;
  void *data;
};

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
extern caml_domain_state *_Atomic rbx_main_domain;

static inline int rbx_domain_id(void) { return Caml_state == rbx_main_domain ? 0 : Caml_state->id; }

static inline void rbx_remember(value *slot) {
  Ref_table_add(&Caml_state->minor_tables->major_ref, slot);
}

static inline bool rbx_lock_may_be_held(void) { return Caml_state_opt != NULL; }

#endif
