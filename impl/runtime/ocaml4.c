#include "runtime/runtime.h"

#include <stdatomic.h>

#include <caml/io.h>
#include <caml/signals.h>

#include "runtime/platform.h"

static const struct rbx_runtime_listener *listener;
static void (*previous_scan)(scanning_action);

static void scan_hook(scanning_action action) {
  if (previous_scan != NULL)
    previous_scan(action);
  listener->scan(&(struct rbx_scan){rbx_kind_of_scan(action), action}, 0);
}

/* Who holds the lock.
 *
 * OCaml 4 does not say, so each thread notes what it sees in the blocking-section hooks. Three
 * things get past them:
 *
 * - Systhreads overwrites the hooks when it starts. That begins a second era: notes from the first
 *   no longer count, and the next claim installs our hooks again. While systhreads may yet start,
 *   no answer may be cached.
 * - Thread.yield passes the lock, but its caller runs nothing until it has the lock back. A thread
 *   that got the lock that way, or before our hooks were in, has no note until it claims one.
 * - A thread that ends drops the lock, and then runs its thread-local destructors. So a thread
 *   other than the initial one must also show that OCaml's innermost exception handler is on its
 *   own stack, which is no longer so once its function has returned. The initial thread ends only
 *   by Thread.exit, which calls the termination hook. Bytecode has neither sign, so with systhreads
 *   no thread of it is ever sure. */

enum era { NO_ERA, BEFORE_SYSTHREADS, WITH_SYSTHREADS };

static RBX_THREAD_LOCAL struct {
  enum era era;
  bool held;
  enum { UNASKED, INITIAL, LATER } thread;
  char *stack_top;
} note;

typedef void (*blocking_hook)(void);
static _Atomic blocking_hook previous_enter, previous_leave;
static _Atomic enum era hooked_era;

/* Weak: NULL where the program has no systhreads, and in bytecode, respectively. */
extern value caml_thread_initialize(value) __attribute__((weak));
extern void (*caml_termination_hook)(void *) __attribute__((weak));
static void (*previous_termination)(void *);

static bool is_native(void) { return &caml_termination_hook != NULL; }

static enum era current_era(void) {
  return caml_channel_mutex_lock != NULL ? WITH_SYSTHREADS : BEFORE_SYSTHREADS;
}

/* Bytecode can load systhreads at any time. OCaml 4 ships no native plugin of it. */
static bool systhreads_may_yet_start(void) {
  return current_era() == BEFORE_SYSTHREADS && (caml_thread_initialize != NULL || !is_native());
}

static void note_held(void) {
  note.era = hooked_era;
  note.held = true;
  note.stack_top = Caml_state->top_of_stack;
}

static void note_released(void) {
  note.era = hooked_era;
  note.held = false;
  listener->lock_released();
}

static void initial_thread_ends(void *argument) {
  note_released();
  previous_termination(argument);
}

static void enter_blocking_section(void) {
  note_released();
  atomic_load (&previous_enter)();
}

static void leave_blocking_section(void) {
  atomic_load (&previous_leave)();
  note_held();
}

static bool is_initial_thread(void) {
  if (note.thread == UNASKED)
    note.thread = rbx_thread_is_initial() ? INITIAL : LATER;
  return note.thread == INITIAL;
}

static bool handler_is_on_this_stack(void) {
  char *handler = Caml_state->exception_pointer;
  return (char *)__builtin_frame_address(0) < handler && handler < note.stack_top;
}

enum rbx_lock rbx_lock_state(void) {
  if (note.era != current_era())
    return RBX_LOCK_UNKNOWN;
  if (!note.held)
    return RBX_LOCK_RELEASED;
  if (is_initial_thread() && (is_native() || note.era == BEFORE_SYSTHREADS))
    return systhreads_may_yet_start() ? RBX_LOCK_HELD : RBX_LOCK_HELD_UNTIL_TOLD;
  return handler_is_on_this_stack() ? RBX_LOCK_HELD : RBX_LOCK_UNKNOWN;
}

void rbx_lock_claim(void) {
  if (hooked_era != current_era()) {
    previous_enter = caml_enter_blocking_section_hook;
    previous_leave = caml_leave_blocking_section_hook;
    hooked_era = current_era();
    caml_enter_blocking_section_hook = enter_blocking_section;
    caml_leave_blocking_section_hook = leave_blocking_section;
    if (hooked_era == WITH_SYSTHREADS && is_native()) {
      previous_termination = caml_termination_hook;
      caml_termination_hook = initial_thread_ends;
    }
  }
  note_held();
}

void rbx_runtime_listen(const struct rbx_runtime_listener *new_listener) {
  listener = new_listener;
  RBX_CHAIN_HOOK(caml_scan_roots_hook, previous_scan, scan_hook);
  rbx_lock_claim();
}

bool rbx_domain_is_alone(void) { return true; }

void rbx_stop_the_world(void (*function)(void *), void *argument) { function(argument); }

static uint64_t *words_weighed;

static void weigh(value v, value *slot) {
  (void)slot;
  *words_weighed += rbx_block_words(v);
}

struct rbx_scan rbx_weighing_scan(uint64_t *words) {
  words_weighed = words;
  return (struct rbx_scan){RBX_SCAN_OTHER, weigh};
}

bool rbx_is_weighing(const struct rbx_scan *scan) { return scan->action == weigh; }
