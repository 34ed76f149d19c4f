#include "checker/rules/stale.h"

#include <errno.h>

#include "checker/base/closed_pages.h"
#include "checker/base/frame.h"
#include "checker/base/poison.h"
#include "checker/base/sampling.h"
#include "checker/rules/mirror.h"

/* OCaml code and the runtime's own stubs only meet what C code has left them. */
static bool was_left_behind(void) {
  return checker_frame.finaliser == 0 &&
         (checker_frame.in_ocaml || (checker_frame.stub != 0 && !checker_frame.is_programs));
}

static void refuse_closed(uintptr_t address, const char *callee) {
  struct place here = checker_here(callee), there = checker_closer_of(address);
  if (was_left_behind())
    checker_stop("stale_kept", there, here);
  checker_stop("stale", here, there);
}

static void refuse_poisoned(uintptr_t address, const char *callee) {
  struct poisoning poisoning = checker_poisoning_of(address);
  struct place here = checker_here(callee);
  const char *kind = "stale";
  if (poisoning.keeper == KEPT_IN_MEMORY)
    kind = "stale_in_memory";
  else if (was_left_behind())
    checker_stop("stale_kept", poisoning.place, here);
  else if (!checker_may_hold_lock())
    kind = "heap_without_lock";
  if (!checker_can_undo(&poisoning) || was_left_behind())
    checker_stop(kind, here, poisoning.place);
  checker_report(kind, here, poisoning.place);
}

bool checker_refuse_stale_pointer(value *pointer, const char *callee) {
  uintptr_t address = (uintptr_t)*pointer;
  if (checker_is_closed(address))
    refuse_closed(address, callee);
  if (!checker_is_poisoned(address))
    return false;
  refuse_poisoned(address, callee);
  *pointer = (value)checker_flip(address);
  return true;
}

bool checker_refuse_stale(value *word, const char *callee) {
  return Is_block(*word) && checker_refuse_stale_pointer(word, callee);
}

void checker_mend_quietly(value *word) {
  if (Is_block(*word) && checker_is_poisoned((uintptr_t)*word))
    *word = (value)checker_flip((uintptr_t)*word);
}

void checker_refuse_stale_result(value *result) {
  uintptr_t address = (uintptr_t)*result;
  if (Is_long(*result) || !checker_is_poisoned(address))
    return;
  struct poisoning poisoning = checker_poisoning_of(address);
  checker_report("stale_result", checker_place(0, checker_frame.stub, NULL), poisoning.place);
  if (checker_can_undo(&poisoning))
    *result = (value)checker_flip(address);
}

bool checker_explain_stale_access(uintptr_t address) {
  if (checker_is_closed(address))
    refuse_closed(address, NULL);
  if (!checker_is_poisoned(address))
    return false;
  refuse_poisoned(address, NULL);
  return checker_mirror(address);
}

void checker_refuse_failed_system_call(void) {
  if (!checker_frame.has_poisoned || errno != EFAULT)
    return;
  checker_frame.has_poisoned = false;
  checker_count(OF_FAILURE, checker_frame.stub, 0);
  checker_report("stale_in_system_call", checker_here(NULL), checker_last_point);
}

bool checker_stub_has_failed(void) {
  return checker_has_findings() && checker_was_counted(OF_FAILURE, checker_frame.stub, 0);
}
