#include "checker/base/runtime.h"

#include <caml/address_class.h>
#include <caml/finalise.h>
#include <caml/io.h>
#include <caml/memprof.h>
#include <caml/signals.h>
#include <caml/stack.h>

#include "journal/session.h"

_Atomic uint64_t checker_epoch, checker_compactions;
_Thread_local enum lock_note checker_lock_note;

/* Without systhreads, a program may let its threads take turns by a lock of its own. */
bool checker_threads_must_register(void) { return caml_channel_mutex_lock != NULL; }

bool checker_may_hold_lock(void) {
  return checker_lock_note == LOCK_HELD ||
         (checker_lock_note == LOCK_NEVER_HELD && !checker_threads_must_register());
}

bool checker_surely_holds_lock(void) { return checker_lock_note == LOCK_HELD; }
bool checker_is_alone(void) { return true; }
uintptr_t checker_ocaml_caller(void) { return Caml_state->last_return_address; }

/* They are the lowest words of the caller's frame. An odd offset stands for a register. */
uintptr_t checker_end_of_arguments(uintptr_t stack) {
  uintnat return_address = Caml_state->last_return_address;
  char *next_frame = Caml_state->bottom_of_stack;
  const frame_descr *frame = caml_next_frame_descriptor(&return_address, &next_frame);
  if (frame == NULL || stack != (uintptr_t)Caml_state->bottom_of_stack)
    return stack;
  size_t size = (frame->frame_size & ~3u) - sizeof return_address;
  for (size_t i = 0; i < frame->num_live; i++)
    if (frame->live_ofs[i] % 2 == 0 && frame->live_ofs[i] < size)
      size = frame->live_ofs[i];
  return stack + size;
}

bool checker_is_in_major_heap(uintptr_t address) {
  return caml_page_table_lookup((void *)address) & In_heap;
}

void checker_memory_was_freed(void *block, size_t size) { (void)block, (void)size; }

bool checker_old_values_may_move(void) {
  enum { NEVER_COMPACTS = 1000000 };
  extern uintnat caml_percent_max;
  return caml_percent_max < NEVER_COMPACTS;
}

bool checker_is_remembered(const value *field) {
  const struct caml_ref_table *set = Caml_state->ref_table;
  for (value **entry = set->ptr; entry > set->base; entry--)
    if (entry[-1] == field)
      return true;
  return false;
}

void checker_empty_minor_heap(void) { caml_empty_minor_heap(); }

/* The cycle that is under way keeps what was alive at its start. */
void checker_collect_major_heap(void) {
  if (caml_gc_phase != Phase_idle)
    caml_finish_major_cycle();
  caml_finish_major_cycle();
}

/* The words that are skipped must not count as allocated. */
void checker_allocate_below(value *top) {
  Caml_state->stat_minor_words -= (double)(Caml_state->young_ptr - top);
  Caml_state->young_ptr = top;
  Caml_state->young_trigger = Caml_state->young_alloc_start;
  caml_memprof_renew_minor_sample();
}

value *checker_take_young_words(size_t count) {
  value *words = Caml_state->young_ptr - count;
  if (words < Caml_state->young_trigger || words < caml_memprof_young_trigger)
    return NULL;
  Caml_state->stat_minor_words -= (double)count;
  return Caml_state->young_ptr = words;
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

void checker_interrupt_ocaml(void) { caml_set_action_pending(); }

static void (*visitor)(value);

static void pass_to_visitor(value v, value *slot) {
  (void)slot;
  visitor(v);
}

void checker_visit_roots(void (*visit)(value)) {
  visitor = visit;
  caml_do_roots(pass_to_visitor, true);
  visitor = NULL;
}

/* The runtime shows those values only to the compactor. */
WRAP(void, caml_invert_root, value v, value *slot) {
  if (visitor != NULL)
    visitor(v);
  else
    __real_caml_invert_root(v, slot);
}

void checker_visit_finalisable(void (*visit)(value)) {
  visitor = visit;
  caml_final_invert_finalisable_values();
  visitor = NULL;
}
