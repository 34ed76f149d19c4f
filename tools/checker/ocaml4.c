#include "checker/checker.h"

#include <caml/io.h>
#include <caml/memprof.h>
#include <caml/signals.h>

#include "journal/runtime_roots.h"

/* Without systhreads, a program may let its threads take turns by a lock of its own. Where the
 * runtime's own calls are hidden, a thread's start is too. */
bool checker_may_hold_lock(void) {
  return checker_lock_note == LOCK_HELD ||
         (checker_lock_note == LOCK_NEVER_HELD &&
          (caml_channel_mutex_lock == NULL || !checker_ocaml_has_started));
}

bool checker_is_alone(void) { return true; }
uintptr_t checker_ocaml_caller(void) { return Caml_state->last_return_address; }
struct caml_ref_table *checker_remembered_set(void) {
  return Caml_state->ref_table;
}
void checker_empty_minor_heap(void) { caml_empty_minor_heap(); }

/* The words that are skipped must not count as allocated. */
void checker_allocate_below(value *top) {
  Caml_state->stat_minor_words -= (double)(Caml_state->young_ptr - top);
  Caml_state->young_ptr = top;
  Caml_state->young_trigger = Caml_state->young_alloc_start;
  caml_memprof_renew_minor_sample();
}

bool checker_withdraw_requests(void) {
  bool any = Caml_state->requested_minor_gc || Caml_state->requested_major_slice;
  Caml_state->requested_minor_gc = Caml_state->requested_major_slice = 0;
  return any;
}

void checker_request_collection(void) {
  caml_request_minor_gc();
  caml_request_major_slice();
}

WRAP(void, caml_final_empty_young, void) {
  __real_caml_final_empty_young();
  checker_minor_collection_ends(Caml_state);
}

IN_FRONT_OF(caml_scan_global_young_roots, scanning_action action) {
  checker_scan(&(struct rbx_scan){RBX_SCAN_MINOR, action});
  runtime_caml_scan_global_young_roots(action);
}

IN_FRONT_OF(caml_scan_global_roots, scanning_action action) {
  checker_scan(&(struct rbx_scan){rbx_kind_of_scan(action), action});
  runtime_caml_scan_global_roots(action);
}
