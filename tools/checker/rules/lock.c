#include "checker/rules/lock.h"

#include <pthread.h>

#include "checker/base/findings.h"
#include "checker/base/runtime.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/hidden_roots.h"
#include "journal/session.h"

/* The thread's last release. */
static _Thread_local struct release {
  uintptr_t called_at, called_in;
  const caml_domain_state *domain;
  const struct caml__roots_block *stubs_roots, *roots_left;
} released;

/* Its last acquisition by the program's C code, if it has not released the lock since. */
static _Thread_local uintptr_t acquired_at;

static struct place last_release(void) {
  if (checker_lock_note != LOCK_RELEASED)
    return NOWHERE;
  return checker_place(released.called_at, released.called_in, NULL);
}

static void report(const char *kind, struct place here) {
  if (OCAML_VERSION_MAJOR >= 5)
    checker_stop(kind, here, last_release());
  checker_report_damage(kind, here, last_release());
  checker_restore_local_roots();
  checker_reveal_global_roots();
}

bool checker_lacks_lock(const char *callee, uintptr_t return_address) {
  if (checker_may_hold_lock())
    return false;
  if (!checker_is_runtime(checker_caller(return_address) - 1))
    report("no_lock", checker_here(callee));
  return true;
}

bool checker_returns_without_lock(void) {
  if (checker_may_hold_lock())
    return false;
  report("returns_without_lock", checker_place(0, checker_frame.stub, NULL));
  return true;
}

#if OCAML_VERSION_MAJOR >= 5
/* CAMLparam calls it. */
WRAP(void, caml_bad_caml_state, void) { report("no_lock", checker_here("CAMLparam")); }
#endif

void checker_release_lock(const struct call *call) {
  struct release release = {checker_caller(call->return_address), checker_frame.stub, Caml_state,
                            Caml_state->local_roots, NULL};
  if (call->is_due && !(checker_last_point.spared & SPARES_UNLOCKED))
    checker_hide_local_roots(&checker_last_point);
  release.roots_left = Caml_state->local_roots;
  call->function->real();
  released = release;
  acquired_at = 0;
  checker_lock_note = LOCK_RELEASED;
}

/* Other threads change the domain's chain of roots too, but never to a block in our stack. */
static void check_roots_were_left_alone(const struct call *call) {
  const struct caml__roots_block *now = released.domain->local_roots;
  uintptr_t stubs_roots = (uintptr_t)released.stubs_roots;
  bool has_returned = checker_is_on_stack(stubs_roots) && checker_is_on_stack(call->stack) &&
                      stubs_roots < call->stack;
  if (has_returned && now == released.roots_left)
    checker_stop("no_return_unlocked", last_release(), checker_here(call->function->name));
  if (has_returned || (now != released.roots_left && checker_is_on_stack((uintptr_t)now)))
    checker_stop("roots_without_lock", checker_here(call->function->name), last_release());
}

static void thread_ends(void *unused) {
  (void)unused;
  if (acquired_at != 0 && checker_frame.stub == 0 && checker_surely_holds_lock())
    checker_stop("ends_with_lock", checker_place(acquired_at, 0, "caml_leave_blocking_section"),
                 NOWHERE);
}

static pthread_key_t end_of_thread;

__attribute__((constructor(103))) static void follow_threads(void) {
  pthread_key_create(&end_of_thread, thread_ends);
}

/* Either of the first two faults would hang or crash in the runtime. */
static void check_acquisition(const struct call *call) {
  const char *callee = call->function->name;
  if (checker_surely_holds_lock())
    checker_stop("held_lock", checker_here(callee), checker_place(acquired_at, 0, NULL));
  if (checker_lock_note == LOCK_NEVER_HELD && checker_threads_must_register())
    checker_stop("unknown_thread", checker_here(callee), NOWHERE);
  if (checker_lock_note == LOCK_RELEASED)
    check_roots_were_left_alone(call);
  if (checker_frame.stub == 0 && checker_threads_must_register())
    pthread_setspecific(end_of_thread, &end_of_thread);
  acquired_at = checker_caller(call->return_address);
}

void checker_acquire_lock(const struct call *call) {
  if (call->is_programs)
    check_acquisition(call);
  call->function->real();
  checker_lock_note = LOCK_HELD;
  checker_restore_local_roots();
  checker_reveal_global_roots();
  if (call->is_programs)
    checker_reveal_other_threads_roots();
}
