#include "checker/entry/faults.h"

#include <errno.h>
#include <signal.h>

#include "checker/base/assembly.h"
#include "checker/base/findings.h"
#include "checker/base/frame.h"
#include "checker/rules/boxroots.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/stale.h"
#include "checker/rules/unset_pointer.h"
#include "journal/lock.h"
#include "journal/session.h"

static struct sigaction programs_handler;

/* The new stack leads back to the old one for whoever unwinds it. */
bool checker_call_on_stack(bool (*function)(uintptr_t), uintptr_t argument, void *top);
ASSEMBLY("checker_call_on_stack", "pushq %rbp\n .cfi_def_cfa_offset 16\n .cfi_offset rbp, -16\n"
                                  "movq %rsp, %rbp\n .cfi_def_cfa_register rbp\n"
                                  "movq %rdx, %rsp\n movq %rdi, %rax\n movq %rsi, %rdi\n"
                                  "call *%rax\n leave\n .cfi_def_cfa rsp, 8\n ret\n");

static bool has_no_handler(void) {
  return programs_handler.sa_handler == SIG_DFL || programs_handler.sa_handler == SIG_IGN;
}

/* OCaml 4 has a handler, which turns the overflow of its stack into an exception. */
static bool will_crash(void) {
  return has_no_handler() ||
         (checker_is_runtime((uintptr_t)programs_handler.sa_handler) && !checker_frame.in_ocaml);
}

/* True if the access can be tried again. */
static bool explain(uintptr_t address) {
  checker_refuse_deleted_boxroot(address);
  if (checker_explain_stale_access(address) || checker_explain_freed_access(address))
    return true;
  if (checker_refuse_unset_pointer(address, NULL))
    return false;
  if (will_crash())
    tool_journal->crash = checker_here(NULL).in_journal;
  return false;
}

/* OCaml's stack for signals is too small to unwind on. While we are on ours, the kernel would take
 * that one to be free, so no signal may come. */
static bool explain_on_own_stack(uintptr_t address) {
  static _Alignas(16) char stack[1 << 18];
  static atomic_bool is_taken;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  tool_lock(&is_taken);
  bool can_go_on = checker_call_on_stack(explain, address, stack + sizeof stack);
  tool_unlock(&is_taken);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return can_go_on;
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  int error = errno;
  bool can_go_on = fault->si_code > 0 && explain_on_own_stack((uintptr_t)fault->si_addr);
  errno = error;
  if (can_go_on)
    return;
  if (has_no_handler()) {
    signal(number, SIG_DFL);
    raise(number);
  } else if (programs_handler.sa_flags & SA_SIGINFO) {
    programs_handler.sa_sigaction(number, fault, context);
  } else {
    programs_handler.sa_handler(number);
  }
}

void checker_catch_faults(void) {
  struct sigaction ours = {.sa_sigaction = on_fault,
                           .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  struct sigaction before;
  if (sigaction(SIGSEGV, &ours, &before) == 0 && before.sa_sigaction != on_fault)
    programs_handler = before;
}
