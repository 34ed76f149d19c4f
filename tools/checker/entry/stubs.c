#include "checker/entry/stubs.h"

#include <caml/callback.h>
#include <errno.h>

#include "checker/base/heap.h"
#include "checker/base/sampling.h"
#include "checker/base/trail.h"
#include "checker/entry/faults.h"
#include "checker/entry/points.h"
#include "checker/rules/abandoned.h"
#include "checker/rules/assignments.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/collect.h"
#include "checker/rules/fresh.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/hidden_roots.h"
#include "checker/rules/kept.h"
#include "checker/rules/leaks.h"
#include "checker/rules/local_roots.h"
#include "checker/rules/lock.h"
#include "checker/rules/removals.h"
#include "checker/rules/signals.h"
#include "checker/rules/stores.h"
#include "checker/rules/unrooted.h"
#include "checker/rules/values.h"
#include "journal/session.h"

/* ---- From OCaml to C, and back ---- */

static void examine_arguments(const value arguments[IN_REGISTERS]) {
  int error = errno;
  int64_t start = checker_now();
  struct place here = checker_place(0, checker_frame.stub, NULL);
  struct blocks blocks = {.are_certain = false};
  for (size_t i = 0; i < IN_REGISTERS; i++)
    checker_add_block(&blocks, arguments[i]);
  checker_examine();
  checker_note_owners(arguments);
  checker_add_at_hand(&blocks);
  checker_watch_blocks(&blocks, &here);
  if (checker_frame.count == 1)
    checker_note_signal_handlers();
  checker_charge(start);
  errno = error == EFAULT ? 0 : error; /* or this stub's own would pass for an earlier one */
}

void checker_stub_starts(uintptr_t stub, uintptr_t return_to, uintptr_t stack,
                         const value arguments[IN_REGISTERS]) {
  struct frame *frame = &checker_frame;
  frame->is_programs = !checker_is_runtime(stub);
  if (frame->is_programs)
    tool_note_stub(stub);
  frame->in_ocaml = false;
  frame->stub = stub;
  frame->return_to = return_to;
  frame->stack = stack;
  frame->examination = 0;
  frame->local_roots = Caml_state->local_roots;
  checker_lock_note = LOCK_HELD;
  if (!frame->is_programs)
    return;
  frame->has_poisoned = frame->has_caught = frame->maps_array = false;
  frame->scratch_count = 0;
  frame->young_ptr = (uintptr_t)Caml_state->young_ptr;
  frame->epoch = checker_epoch;
  frame->count = checker_count(OF_STUB, stub, checker_ocaml_caller());
  checker_trail_stub(stub, true);
  checker_reveal_other_threads_roots();
  if (checker_is_due(frame->count) && checker_domain() < MOST_DOMAINS)
    examine_arguments(arguments);
}

/* By a return or by an exception. What it has left in C memory must now survive any collection. */
static void end_examination(void) {
  int error = errno;
  int64_t start = checker_now();
  uint64_t count = checker_frame.count;
  checker_restore_callers_frame();
  checker_check_signal_handlers();
  checker_check_newest_global_roots(NULL);
  checker_catch_faults();
  if (checker_is_alone()) {
    struct place here = checker_place(0, checker_frame.stub, "the end");
    bool is_long = count <= FIRST_TIMES && (checker_count(OF_STUB, checker_frame.stub, 0) == 1 ||
                                            checker_can_afford(count));
    checker_poison_c_memory(is_long ? ALL_MEMORY : NEWEST_MEMORY, &here);
  }
  checker_collect_soon(count);
  checker_charge(start);
  errno = error;
}

static void end_stub(void) {
  checker_look_for_scan_hook();
  checker_check_root_memory(checker_frame.stack);
  if (checker_frame.examination != 0)
    end_examination();
  checker_check_some_assignments();
  checker_after_stub();
}

static void check_return(value *result) {
  checker_check_return_of_stub();
  bool has_unfilled = checker_settle();
  checker_check_result(result);
  if (has_unfilled) {
    struct blocks returned = {.are_certain = false};
    checker_add_block(&returned, *result);
    checker_add_reachable(&returned);
    checker_refuse_unfilled(&returned, "the end");
  }
}

uintptr_t checker_stub_ends(value *result) {
  if (checker_frame.is_programs) {
    if (!checker_returns_without_lock()) {
      check_return(result);
      end_stub();
    }
    checker_trail_stub(checker_frame.stub, false);
  }
  checker_frame.in_ocaml = true;
  checker_frame.examination = 0;
  return checker_frame.return_to;
}

WRAP(void, caml_raise_exception, caml_domain_state *domain, value exception) {
  checker_expect_mallocs(0, 0, ANY_CONTENTS);
  if (!checker_frame.in_ocaml && checker_frame.is_programs && checker_may_hold_lock()) {
    checker_drop_hidden_roots();
    checker_reveal_global_roots();
    checker_settle();
    checker_note_abandoned();
    end_stub();
    checker_trail_stub(checker_frame.stub, false);
  }
  checker_frame.in_ocaml = true;
  checker_frame.examination = 0;
  __real_caml_raise_exception(domain, exception);
}

/* ---- From C to OCaml, and back ---- */

/* The runtime's assembly returns an exception as a result, so these always return. */
typedef value ocaml_entry(caml_domain_state *, value closure, value *arguments);

static value run_ocaml(ocaml_entry *real, caml_domain_state *domain, value closure,
                       value *arguments) {
  checker_note_ocaml_thread();
  checker_forget_blocks();
  struct frame caller = checker_frame;
  struct place point = checker_last_point;
  bool is_from_stub = !caller.in_ocaml && caller.is_programs;
  if (is_from_stub) {
    checker_frame.is_muted |= (checker_spared_in(caller.stub) & SPARES_FRAMES) != 0;
    checker_trail_stub(caller.stub, false);
  }
  checker_frame.in_ocaml = true;
  checker_frame.examination = 0;
  value result = real(domain, closure, arguments);
  checker_frame = caller;
  checker_frame.has_caught |= Is_exception_result(result);
  if (is_from_stub)
    checker_trail_stub(caller.stub, true);
  if (caller.examination != 0 && caller.calls_back_when_due) {
    checker_trail_point(&point);
    checker_watch_rooted_blocks(&point);
  }
  return result;
}

#define OCAML_ENTRY(name)                                                                          \
  WRAP(value, name, caml_domain_state *domain, value closure, value *arguments) {                  \
    return run_ocaml(__real_##name, domain, closure, arguments);                                   \
  }
OCAML_ENTRY(caml_callback_asm)
OCAML_ENTRY(caml_callback2_asm)
OCAML_ENTRY(caml_callback3_asm)

/* ---- The program's start and end ---- */

/* It takes only the first argument. The debug runtime writes all over the minor heap. */
WRAP(value, caml_start_program, caml_domain_state *domain, value unused, value *unused_too) {
  extern void is_debug_runtime(void) __asm__("caml_failed_assert") __attribute__((weak));
  checker_lock_note = LOCK_HELD;
  checker_find_static_data();
  checker_look_for_scan_hook();
  checker_catch_faults();
  if (is_debug_runtime != NULL) {
    tool_journal->remarks[REMARK_DEBUG_RUNTIME] = true;
  } else {
    checker_start_collecting();
    checker_start_sampling();
  }
  return run_ocaml(__real_caml_start_program, domain, unused, unused_too);
}

/* An uncaught exception ends it too, and so does C's exit. */
__attribute__((destructor)) static void program_ends(void) { checker_report_abandoned(); }

WRAP(void, caml_do_exit, int status) {
  checker_look_for_leaks((uintptr_t)__builtin_dwarf_cfa());
  __real_caml_do_exit(status);
}

WRAP(value, caml_sys_exit, value status) {
  checker_look_for_leaks((uintptr_t)__builtin_dwarf_cfa());
  return __real_caml_sys_exit(status);
}
