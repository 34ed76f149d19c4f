#include "checker/rules/signals.h"

#include <signal.h>

#include "checker/base/frame.h"

enum { STANDARD_SIGNALS = 32 };

static _Thread_local uint64_t noted_in;
static _Thread_local uint32_t noted; /* a bit for each signal that had such a handler already */

/* 0 unless the signal has a handler that runs on the stack that it interrupts. */
static uintptr_t handler_on_any_stack(int number) {
  struct sigaction action;
  if (OCAML_VERSION_MAJOR < 5 || sigaction(number, NULL, &action) != 0 ||
      action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_flags & SA_ONSTACK)
    return 0;
  return (uintptr_t)action.sa_handler;
}

void checker_note_signal_handlers(void) {
  noted_in = checker_frame.examination;
  noted = 0;
  for (int number = 1; number < STANDARD_SIGNALS; number++)
    if (handler_on_any_stack(number) != 0)
      noted |= 1u << number;
}

void checker_check_signal_handlers(void) {
  if (noted_in != checker_frame.examination)
    return;
  for (int number = 1; number < STANDARD_SIGNALS; number++) {
    uintptr_t handler = handler_on_any_stack(number);
    if (handler != 0 && !(noted >> number & 1))
      checker_report("signal_stack", checker_place(0, checker_frame.stub, NULL),
                     checker_place(0, handler, NULL));
  }
}

bool checker_refuse_in_signal_handler(const struct place *here) {
  if (here->in_signal_handler)
    checker_report_damage("in_signal_handler", *here, NOWHERE);
  return here->in_signal_handler;
}
