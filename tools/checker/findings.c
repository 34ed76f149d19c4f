#include "checker/checker.h"

#include <caml/codefrag.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

/* build.mk puts the checker's code in a section of its own. */
extern const char __start_checker_text[], __stop_checker_text[];

static bool is_ours(uintptr_t address) {
  return (uintptr_t)__start_checker_text <= address && address < (uintptr_t)__stop_checker_text;
}

bool checker_is_runtime(uintptr_t address) { return is_ours(address) || tool_is_runtime(address); }

/* The program cannot survive a stale value, so no collection is forced in such a function. */
bool checker_is_ignored(uintptr_t address) { return tool_suppresses("stale", address); }

struct walk {
  struct place place;
  size_t kept, steps;
};

/* A chain that is too long keeps its ends. */
static void keep(struct walk *walk, uintptr_t address, size_t most) {
  uint64_t in_file = tool_file_address(address);
  if (in_file == 0 || checker_is_runtime(address))
    return;
  walk->kept += walk->kept < most;
  walk->place.in_journal.calls[walk->kept - 1] = in_file;
  walk->place.is_ignored |= checker_is_ignored(address);
}

/* The walk ends by itself at a stub's return, for which x86_64.c gives no caller. */
static _Unwind_Reason_Code step(struct _Unwind_Context *context, void *state) {
  enum { MOST_STEPS = 200 };
  struct walk *walk = state;
  int was_interrupted;
  uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  if (address == 0)
    return _URC_END_OF_STACK;
  address -= !was_interrupted;
  keep(walk, address, JOURNAL_DEPTH - 1);
  if (checker_is_runtime(address)) {
    walk->place.under_runtime |= walk->kept > 0 && !is_ours(address);
  } else if (caml_find_code_fragment_by_pc((char *)address) != NULL) {
    walk->place.under_ocaml = !walk->place.under_runtime && tool_file_address(address) != 0;
    return _URC_END_OF_STACK;
  }
  return ++walk->steps < MOST_STEPS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static struct place with_stub(struct walk *walk, uintptr_t stub, const char *callee) {
  keep(walk, stub, JOURNAL_DEPTH);
  if (callee != NULL)
    strncpy(walk->place.in_journal.callee, callee, JOURNAL_NAME - 1);
  return walk->place;
}

struct place checker_here(const char *callee) {
  struct walk walk = {0};
  _Unwind_Backtrace(step, &walk);
  uintptr_t stub = checker_frame.in_ocaml ? 0 : checker_frame.stub;
  if (stub != 0 && checker_is_runtime(stub)) {
    walk.place.under_runtime = true;
    if (checker_may_hold_lock())
      stub = checker_ocaml_caller() - 1;
  }
  return with_stub(&walk, stub, callee);
}

struct place checker_place(uintptr_t return_address, uintptr_t stub, const char *callee) {
  struct walk walk = {0};
  keep(&walk, return_address - 1, JOURNAL_DEPTH);
  return with_stub(&walk, stub, callee);
}

/* Two threads may write the same finding at once. The driver prints it once. */
void checker_report(const char *kind, struct place here, struct place there) {
  struct journal *journal = tool_journal;
  for (size_t i = 0; i < journal->finding_count && i < JOURNAL_FINDINGS; i++) {
    const struct journal_finding *known = &journal->findings[i];
    if (known->is_written && strcmp(known->kind, kind) == 0 &&
        known->here.calls[0] == here.in_journal.calls[0] &&
        known->there.calls[0] == there.in_journal.calls[0])
      return;
  }
  uint64_t number = journal->finding_count++;
  if (number >= JOURNAL_FINDINGS) {
    journal->remarks[REMARK_LOST_ENTRIES] = true;
    return;
  }
  struct journal_finding *finding = &journal->findings[number];
  strncpy(finding->kind, kind, JOURNAL_NAME - 1);
  finding->here = here.in_journal;
  finding->there = there.in_journal;
  finding->is_written = true;
}

void checker_stop(const char *kind, struct place here, struct place there) {
  checker_report(kind, here, there);
  tool_journal->remarks[REMARK_STOPPED] = true;
  _exit(EXIT_FAILURE);
}
