#include "checker/checker.h"

#include <caml/callback.h>
#include <string.h>

_Thread_local struct frame checker_frame;
_Atomic bool checker_ocaml_has_started;
_Thread_local enum lock_note checker_lock_note;
static _Thread_local uintptr_t released_at, released_in;

uintptr_t checker_caller(uintptr_t return_address) {
  return return_address == (uintptr_t)checker_stub_returns ? checker_frame.stub + 1
                                                           : return_address;
}

/* OCaml 5 has no Caml_state without the lock. OCaml 4 goes on as it would have. */
static void report_lock(const char *kind, struct place here) {
  struct place there =
      checker_lock_note == LOCK_RELEASED ? checker_place(released_at, released_in, NULL) : NOWHERE;
  (OCAML_VERSION_MAJOR >= 5 ? checker_stop : checker_report)(kind, here, there);
}

bool checker_lacks_lock(const char *callee, uintptr_t return_address) {
  if (checker_may_hold_lock())
    return false;
  if (!checker_is_runtime(checker_caller(return_address) - 1))
    report_lock("no_lock", checker_here(callee));
  return true;
}

#if OCAML_VERSION_MAJOR >= 5
/* CAMLparam calls it. */
WRAP(void, caml_bad_caml_state, void) { report_lock("no_lock", checker_here("CAMLparam")); }
#endif

/* ---- Between OCaml and C ---- */

void checker_stub_starts(uintptr_t stub, uintptr_t return_to, uintptr_t stack) {
  struct frame *frame = &checker_frame;
  frame->in_ocaml = frame->has_collected = false;
  frame->stub = stub;
  frame->return_to = return_to;
  frame->stack = stack;
  frame->local_roots = Caml_state->local_roots;
  frame->block_count = 0;
  tool_note_stub(stub);
  checker_lock_note = LOCK_HELD;
}

static void check_end_of_stub(const struct frame *frame) {
  if (!checker_may_hold_lock()) {
    report_lock("returns_without_lock", checker_place(0, frame->stub, NULL));
    return;
  }
  if (Caml_state->local_roots != frame->local_roots) {
    checker_report("no_return", checker_place(0, frame->stub, NULL),
                   checker_place(checker_ocaml_caller(), 0, NULL));
    Caml_state->local_roots = frame->local_roots;
  }
  checker_refuse_failed_system_call();
  checker_check_recent_blocks();
  checker_check_root_memory(frame->stack);
  checker_check_some_assignments();
}

uintptr_t checker_stub_ends(void) {
  if (!checker_is_runtime(checker_frame.stub))
    check_end_of_stub(&checker_frame);
  checker_after_stub();
  checker_frame.in_ocaml = true;
  return checker_frame.return_to;
}

WRAP(void, caml_raise_exception, caml_domain_state *domain, value exception) {
  if (!checker_frame.in_ocaml && checker_frame.stub != 0) {
    checker_refuse_failed_system_call();
    checker_check_root_memory(checker_frame.stack);
    checker_after_stub();
  }
  checker_frame.in_ocaml = true;
  __real_caml_raise_exception(domain, exception);
}

/* The runtime's assembly returns an exception as a result, so these always return. */
typedef value ocaml_entry(caml_domain_state *, value closure, value *arguments);
static value run_ocaml(ocaml_entry *real, caml_domain_state *domain, value closure,
                       value *arguments) {
  struct frame caller = checker_frame;
  checker_frame.is_muted |= !caller.in_ocaml && checker_is_ignored(caller.stub);
  checker_frame.in_ocaml = true;
  value result = real(domain, closure, arguments);
  checker_frame = caller;
  return result;
}

#define OCAML_ENTRY(name)                                                                          \
  WRAP(value, name, caml_domain_state *domain, value closure, value *arguments) {                  \
    return run_ocaml(__real_##name, domain, closure, arguments);                                   \
  }
OCAML_ENTRY(caml_callback_asm)
OCAML_ENTRY(caml_callback2_asm)
OCAML_ENTRY(caml_callback3_asm)

/* It takes only the first argument. */
WRAP(value, caml_start_program, caml_domain_state *domain, value unused, value *unused_too) {
  checker_lock_note = LOCK_HELD;
  checker_ocaml_has_started = true;
  checker_start_collecting();
  return run_ocaml(__real_caml_start_program, domain, unused, unused_too);
}

/* ---- Calls of the runtime ---- */

/* The stub's own return would hide this, by its CAMLreturn. Our frames have overwritten the roots.
 * Another stack of the thread is taken to be further away. */
static void refuse_returned_local_roots(const struct call *call) {
  enum { LARGEST_FRAMES = 1 << 14 };
  uintptr_t roots = (uintptr_t)Caml_state->local_roots;
  if (roots < call->stack && call->stack - roots < LARGEST_FRAMES)
    checker_stop("no_return_in_callee", checker_here(call->function->name), NOWHERE);
}

/* OCaml code calls a [@@noalloc] stub directly, and leaves the collector nothing to go by. */
static void check_noalloc(const struct call *call) {
  enum { CHECKED_CALLS = 8 };
  if (checker_count(call->return_address) > CHECKED_CALLS)
    return;
  struct place here = checker_here(call->function->name);
  if (here.under_ocaml)
    checker_report("noalloc", here, NOWHERE);
}

void checker_before_call(const struct call *call) {
  const struct api_function *function = call->function;
  if (checker_is_runtime(checker_caller(call->return_address) - 1) ||
      checker_lacks_lock(function->name, call->return_address))
    return;
  for (size_t i = 0; i < call->argument_count; i++)
    if (function->values >> i & 1)
      checker_refuse_stale(call->arguments[i], function->name);
  if (function->effect == NEVER_COLLECTS)
    return;
  if (checker_frame.in_ocaml) {
    check_noalloc(call);
    return;
  }
  refuse_returned_local_roots(call);
  checker_refuse_failed_system_call();
  checker_check_root_memory(call->stack);
  checker_may_collect(call);
}

/* OCaml code calls these two all the time. */
#define STORE(symbol)                                                                              \
  void __real_##symbol(value *field, value v);                                                     \
  void __wrap_##symbol(value *field, value v);                                                     \
  void __wrap_##symbol(value *field, value v) {                                                    \
    static const struct api_function function = {.name = #symbol, .values = 1};                    \
    if (!checker_frame.in_ocaml)                                                                   \
      checker_before_call(THIS_CALL(&function, &v, 1));                                            \
    __real_##symbol(field, v);                                                                     \
  }
STORE(caml_modify)
STORE(caml_initialize)

/* The runtime makes roots of the array's items too. */
#define CALLBACK_N(result, symbol)                                                                 \
  WRAP(result, symbol, value closure, int count, value *arguments) {                               \
    static const struct api_function function = {.name = #symbol, COLLECTS, .values = ~0u};        \
    value all[MOST_ARGUMENTS] = {closure};                                                         \
    size_t seen = count < MOST_ARGUMENTS ? (size_t)count : 0;                                      \
    memcpy(all + 1, arguments, seen * sizeof(value));                                              \
    if (seen > 0)                                                                                  \
      checker_before_call(THIS_CALL(&function, all, seen + 1));                                    \
    memcpy(arguments, all + 1, seen * sizeof(value));                                              \
    return __real_##symbol(all[0], count, arguments);                                              \
  }
CALLBACK_N(value, caml_callbackN)
CALLBACK_N(value, caml_callbackN_exn)
#if OCAML_VERSION >= 50300
CALLBACK_N(caml_result, caml_callbackN_res)
#endif

/* ---- The lock. Any other thread may collect as soon as it is released. ---- */

#define RELEASE(symbol)                                                                            \
  WRAP(void, symbol, void) {                                                                       \
    static const struct api_function function = {.name = #symbol, COLLECTS};                       \
    checker_before_call(THIS_CALL(&function, NULL, 0));                                            \
    __real_##symbol();                                                                             \
    checker_lock_note = LOCK_RELEASED;                                                             \
    released_at = checker_caller((uintptr_t)__builtin_return_address(0));                          \
    released_in = checker_frame.stub;                                                              \
  }
RELEASE(caml_enter_blocking_section)
RELEASE(caml_enter_blocking_section_no_pending)

WRAP(void, caml_leave_blocking_section, void) {
  __real_caml_leave_blocking_section();
  checker_lock_note = LOCK_HELD;
  checker_refuse_failed_system_call();
}
