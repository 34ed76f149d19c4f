#include "checker/entry/calls.h"

#include <string.h>

#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/entry/points.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/custom.h"
#include "checker/rules/fresh.h"
#include "checker/rules/local_roots.h"
#include "checker/rules/lock.h"
#include "checker/rules/mirror.h"
#include "checker/rules/signals.h"
#include "checker/rules/stale.h"
#include "checker/rules/stores.h"
#include "checker/rules/unset_pointer.h"
#include "checker/rules/values.h"
#include "journal/session.h"

/* In a stub of the program, or in C code that OCaml did not call. */
static bool may_collect_here(void) {
  return !checker_frame.in_ocaml && (checker_frame.is_programs || checker_frame.stub == 0);
}

/* A stub that has ended with a jump is known only by OCaml's call of it. */
static struct place with_jumping_stub(const struct call *call, struct place here) {
  enum { CALL = 0xe8 };
  int32_t offset;
  const unsigned char *end = (const unsigned char *)call->return_address;
  if (here.in_journal.calls[1] != 0 || end[-1 - (int)sizeof offset] != CALL)
    return here;
  memcpy(&offset, end - sizeof offset, sizeof offset);
  return checker_place(call->return_address + offset + 1, call->return_address - 1,
                       call->function->name);
}

/* OCaml code calls a [@@noalloc] stub directly, and leaves the collector nothing to go by. */
static void check_stray_call(const struct call *call) {
  enum { CHECKED_CALLS = 8 };
  const struct api_function *function = call->function;
  if (checker_count(OF_STRAY_CALL, call->return_address, checker_frame.in_ocaml) > CHECKED_CALLS)
    return;
  struct place here = checker_here(function->name);
  if (checker_refuse_in_signal_handler(&here))
    return;
  if (here.under_ocaml)
    checker_report("noalloc", with_jumping_stub(call, here), NOWHERE);
  else if (function->effect != RAISES && !function->then_raises)
    checker_refuse_in_operation(&here);
}

/* The runtime makes roots of the items of caml_callbackN's array. */
static void pass_point(struct call *call) {
  if (!call->function->takes_array) {
    checker_collection_point(call);
    return;
  }
  CAMLparam0();
  value *items = (value *)call->arguments[2];
  CAMLxparamN(items, (int)call->arguments[1]);
  checker_collection_point(call);
  CAMLreturn0;
}

/* The runtime has constant blocks of no size. */
static bool allocates_nothing(const struct call *call) {
  return call->function->first == SIZE && call->arguments[0] == 0;
}

static void check_call(struct call *call) {
  const struct api_function *function = call->function;
  checker_end_mirrors();
  checker_check_arguments(call);
  if (function->effect < RAISES || allocates_nothing(call))
    return;
  if (!may_collect_here()) {
    check_stray_call(call);
    return;
  }
  checker_check_local_roots(call);
  if (function->effect == RAISES)
    checker_settle();
  else
    pass_point(call);
}

static void check_unlocked_call(const struct call *call) {
  checker_end_mirrors();
  for (size_t i = 0; i < call->argument_count; i++)
    if (call->function->values >> i & 1)
      checker_mend_quietly(&call->arguments[i]);
}

bool checker_call(struct call *call, value *result) {
  const struct api_function *function = call->function;
  if (checker_frame.finaliser != 0 && function->effect >= RAISES) {
    checker_refuse_in_finaliser(call);
    return true;
  }
  call->is_programs = !checker_is_runtime(checker_caller(call->return_address) - 1);
  if (function->effect == ACQUIRES)
    checker_acquire_lock(call);
  if (call->is_programs) {
    if (checker_lacks_lock(function->name, call->return_address))
      check_unlocked_call(call);
    else
      check_call(call);
  }
  if (function->effect == STORES || (function->effect == RELEASES && checker_may_hold_lock()))
    checker_forget_blocks();
  if (function->effect == RELEASES)
    checker_release_lock(call);
  if (function->effect == RELEASES || function->effect == ACQUIRES)
    return true;
  if (!call->is_programs)
    return false;
  if (function->mallocs_if_null != 0 && call->arguments[function->mallocs_if_null - 1] == 0)
    checker_expect_mallocs(1, checker_caller(call->return_address), ONLY_NUMBERS);
  if (function->handler == NULL)
    return false;
  *result = function->handler(call);
  return true;
}

/* ---- Handlers ---- */

/* None has more arguments, or any that is a float. */
static value make_call(const struct call *call) {
  const value *arguments = call->arguments;
  return ((value(*)(value, value, value, value))call->function->real)(arguments[0], arguments[1],
                                                                      arguments[2], arguments[3]);
}

static value allocate(const struct call *call, enum allocator_kind kind, tag_t tag) {
  checker_check_shape(call, kind, (mlsize_t)call->arguments[0], tag);
  value block = make_call(call);
  if (checker_frame.examination != 0 && (call->is_due || kind == MAJOR))
    checker_note_allocation(call, kind, block);
  return block;
}

value checker_allocate(struct call *call) {
  return allocate(call, ANY_SIZE, (tag_t)call->arguments[1]);
}

value checker_allocate_tuple(struct call *call) { return allocate(call, ANY_SIZE, 0); }

value checker_allocate_small(struct call *call) {
  return allocate(call, SMALL, (tag_t)call->arguments[1]);
}

value checker_allocate_major(struct call *call) {
  return allocate(call, MAJOR, (tag_t)call->arguments[1]);
}

static value with_unset_pointer(const struct call *call, value block) {
  if (call->is_due && Custom_ops_val(block)->finalize != NULL)
    checker_unset_pointer(block, &checker_last_point);
  return block;
}

value checker_allocate_custom(struct call *call) {
  checker_follow_operations((struct custom_operations *)call->arguments[0]);
  return with_unset_pointer(call, make_call(call));
}

value checker_allocate_final(struct call *call) {
  call->arguments[1] = (value)checker_follow_finaliser((finaliser_function)call->arguments[1]);
  value block = make_call(call);
  checker_follow_operations((struct custom_operations *)Custom_ops_val(block));
  return with_unset_pointer(call, block);
}

value checker_allocate_array(struct call *call) {
  checker_frame.maps_array = true;
  value array = make_call(call);
  checker_frame.maps_array = false;
  return array;
}

value checker_marshal(struct call *call) {
  checker_expect_mallocs(UINT32_MAX, checker_caller(call->return_address), ONLY_NUMBERS);
  make_call(call);
  checker_expect_mallocs(0, 0, ANY_CONTENTS);
  return Val_unit;
}

/* ---- Functions that are called too often for the table, or need no lock ---- */

static void check_store(value **field, value *v, const char *callee, uintptr_t return_address) {
  if (!checker_is_runtime(checker_caller(return_address) - 1)) {
    if (checker_lacks_lock(callee, return_address)) {
      checker_mend_quietly((value *)field);
      checker_mend_quietly(v);
      return;
    }
    checker_end_mirrors();
    checker_refuse_stale((value *)field, callee);
    checker_refuse_stale(v, callee);
  }
  if (checker_frame.examination != 0)
    checker_check_store(*field, *v, callee);
}

void __real_caml_modify(value *field, value v), __wrap_caml_modify(value *field, value v);
void __wrap_caml_modify(value *field, value v) {
  if (may_collect_here()) {
    check_store(&field, &v, "caml_modify", (uintptr_t)__builtin_return_address(0));
    checker_refuse_modifying_unset(field);
    if (checker_frame.examination != 0 && checker_may_hold_lock())
      checker_check_replaced(field);
  }
  __real_caml_modify(field, v);
}

WRAP(void, caml_initialize, value *field, value v) {
  if (may_collect_here())
    check_store(&field, &v, "caml_initialize", (uintptr_t)__builtin_return_address(0));
  __real_caml_initialize(field, v);
}

WRAP(void, caml_register_custom_operations, struct custom_operations *operations) {
  if (!checker_is_runtime(checker_caller((uintptr_t)__builtin_return_address(0)) - 1))
    checker_follow_operations(operations);
  __real_caml_register_custom_operations(operations);
}
