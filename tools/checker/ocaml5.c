#define TARGET_amd64 /* for stack.h */
#include "checker/checker.h"

#include <caml/fiber.h>
#include <caml/memprof.h>
#include <caml/signals.h>
#include <caml/stack.h>

#include "journal/runtime_roots.h"

bool checker_may_hold_lock(void) { return Caml_state_opt != NULL; }
bool checker_is_alone(void) { return caml_domain_alone(); }

uintptr_t checker_ocaml_caller(void) {
  return Saved_return_address(First_frame((char *)Caml_state->current_stack->sp));
}

struct caml_ref_table *checker_remembered_set(void) {
  return &Caml_state->minor_tables->major_ref;
}
void checker_empty_minor_heap(void) { caml_empty_minor_heaps_once(); }

/* The words that are skipped must not count as allocated. */
void checker_allocate_below(value *top) {
  Caml_state->stat_minor_words -= Caml_state->young_ptr - top;
  Caml_state->young_ptr = top;
  Caml_state->young_trigger = Caml_state->young_start;
#if OCAML_VERSION >= 50300
  caml_memprof_set_trigger(Caml_state);
#endif
  caml_reset_young_limit(Caml_state);
}

bool checker_withdraw_requests(void) {
  bool any = Caml_state->requested_minor_gc || Caml_state->requested_major_slice;
  Caml_state->requested_minor_gc = Caml_state->requested_major_slice = 0;
  return any;
}

/* A slice of the major collection follows by itself. */
void checker_request_collection(void) { caml_request_minor_gc(); }

WRAP(void, caml_final_empty_young, caml_domain_state *domain) {
  __real_caml_final_empty_young(domain);
  checker_minor_collection_ends(domain);
}

IN_FRONT_OF(caml_scan_global_young_roots, scanning_action action, void *data) {
  checker_scan(&(struct rbx_scan){RBX_SCAN_MINOR, action, data});
  runtime_caml_scan_global_young_roots(action, data);
}

IN_FRONT_OF(caml_scan_global_roots, scanning_action action, void *data) {
  checker_scan(&(struct rbx_scan){rbx_kind_of_scan(action, 0), action, data});
  runtime_caml_scan_global_roots(action, data);
}
