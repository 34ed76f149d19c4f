/* For waiting.ml: a thread without a domain registers a root, and is held after so many
 * instructions. It counts them by the trap flag of x86-64. */
#include "../conformance/stubs/stubs.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <ucontext.h>

#include <caml/memory.h>

#ifdef __x86_64__

enum { TRAP_FLAG = 0x100 };

/* In the order in which they come. */
static _Atomic enum { RUNNING, HELD, OVERTAKING, OVERTAKEN } stage;
static atomic_long instructions_left;
static atomic_bool has_returned;
static bool was_held_in_call;
static pthread_t caller;

static void pause_briefly(void) { nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL); }

/* The main thread may be waiting for this one, which therefore goes on after a while. */
static void hold(void) {
  enum { PATIENCE = 30 };
  was_held_in_call = !has_returned;
  stage = HELD;
  while (stage == HELD)
    pause_briefly();
  for (int i = 0; i < PATIENCE && stage != OVERTAKEN; i++)
    pause_briefly();
}

static void after_instruction(int number, siginfo_t *cause, void *context) {
  greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
  if (cause->si_code == SI_TKILL) {
    *flags |= TRAP_FLAG;
  } else if (has_returned || --instructions_left == 0) {
    *flags &= ~(greg_t)TRAP_FLAG;
    hold();
  }
}

static void *register_in_steps(void *slot) {
  raise(SIGTRAP);
  caml_register_global_root(slot);
  has_returned = true;
  return NULL;
}

STUB(can_hold_calls, value unit) { return Val_true; }

/* False if the call took fewer instructions. */
STUB(hold_registration, value slot, value instructions) {
  struct sigaction action = {.sa_sigaction = after_instruction, .sa_flags = SA_SIGINFO};
  sigaction(SIGTRAP, &action, NULL);
  stage = RUNNING;
  has_returned = false;
  instructions_left = Long_val(instructions);
  if (pthread_create(&caller, NULL, register_in_steps, (void *)Long_val(slot)) != 0)
    abort();
  while (stage != HELD)
    pause_briefly();
  stage = OVERTAKING;
  return Val_bool(was_held_in_call);
}

STUB(finish_registration, value unit) {
  stage = OVERTAKEN;
  pthread_join(caller, NULL);
  return Val_unit;
}

#else
STUB(can_hold_calls, value unit) { return Val_false; }
STUB(hold_registration, value slot, value instructions) { abort(); }
STUB(finish_registration, value unit) { abort(); }
#endif
