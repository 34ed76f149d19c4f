#include "checker/base/findings.h"

#include <caml/codefrag.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "journal/session.h"

/* build.mk puts the checker's code in a section of its own. */
extern const char __start_checker_text[], __stop_checker_text[];

_Thread_local struct place checker_last_point;
_Thread_local bool checker_is_reading_stack;
static atomic_bool has_findings, has_damage;

static bool is_ours(uintptr_t address) {
  return (uintptr_t)__start_checker_text <= address && address < (uintptr_t)__stop_checker_text;
}

bool checker_is_runtime(uintptr_t address) { return tool_is_runtime(address) || is_ours(address); }

unsigned checker_spared_in(uintptr_t function) {
  static const struct {
    const char *kind;
    enum spared spared;
  } kinds[] = {{"stale", SPARES_FRAMES},
               {"stale_kept", SPARES_FRAMES},
               {"heap_without_lock", SPARES_UNLOCKED},
               {"stale_in_system_call", SPARES_UNLOCKED},
               {"stale_in_memory", SPARES_MEMORY},
               {"used_after_free", SPARES_FREED}};
  unsigned spared = 0;
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
    if (tool_suppresses(kinds[i].kind, function))
      spared |= kinds[i].spared;
  return spared;
}

/* ---- Places ---- */

struct walk {
  struct place place;
  size_t kept, steps;
  uintptr_t last_function; /* the start of the last frame's, unless that was the runtime's */
};

/* A chain that is too long keeps its ends. */
static void keep(struct walk *walk, uintptr_t address, size_t most) {
  uint64_t in_file = tool_file_address(address);
  if (in_file == 0 || checker_is_runtime(address))
    return;
  if (walk->kept < most)
    walk->kept++;
  walk->place.in_journal.calls[walk->kept - 1] = in_file;
  walk->place.spared |= checker_spared_in(address);
}

/* The walk ends by itself at a stub's return, for which x86_64.c gives no caller. */
static _Unwind_Reason_Code step(struct _Unwind_Context *context, void *state) {
  enum { MOST_STEPS = 200 };
  struct walk *walk = state;
  int was_interrupted;
  uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
  if (address == 0)
    return _URC_END_OF_STACK;
  if (was_interrupted)
    walk->place.in_signal_handler = true;
  else
    address--;
  keep(walk, address, JOURNAL_DEPTH - 1);
  if (!checker_is_runtime(address)) {
    walk->last_function = _Unwind_GetRegionStart(context);
    if (caml_find_code_fragment_by_pc((char *)address) != NULL) {
      walk->place.under_ocaml = !walk->place.under_runtime && tool_file_address(address) != 0;
      return _URC_END_OF_STACK;
    }
  } else if (walk->kept > 0 && !is_ours(address) && !walk->place.under_runtime) {
    walk->place.under_runtime = true;
    walk->place.runtimes_callee = walk->last_function;
  }
  return ++walk->steps < MOST_STEPS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static struct place finish(struct walk *walk, uintptr_t stub, const char *callee) {
  keep(walk, stub, JOURNAL_DEPTH);
  if (callee != NULL)
    strncpy(walk->place.in_journal.callee, callee, JOURNAL_NAME - 1);
  checker_is_reading_stack = false;
  return walk->place;
}

/* A finaliser has nothing to do with the code that happened to make the collector run. */
static _Unwind_Reason_Code step_in_finaliser(struct _Unwind_Context *context, void *state) {
  if (_Unwind_GetCFA(context) > checker_frame.finalisers_stack &&
      checker_is_on_stack(_Unwind_GetCFA(context)))
    return _URC_END_OF_STACK;
  return step(context, state);
}

struct place checker_here(const char *callee) {
  struct walk walk = {0};
  checker_is_reading_stack = true;
  if (checker_frame.finaliser != 0) {
    _Unwind_Backtrace(step_in_finaliser, &walk);
    return finish(&walk, checker_frame.finaliser, callee);
  }
  _Unwind_Backtrace(step, &walk);
  uintptr_t stub = checker_running_stub();
  if (stub != 0 && !checker_frame.is_programs) {
    walk.place.under_runtime = true;
    if (checker_may_hold_lock())
      stub = checker_ocaml_caller() - 1;
  }
  return finish(&walk, stub, callee);
}

struct place checker_place(uintptr_t return_address, uintptr_t stub, const char *callee) {
  struct walk walk = {0};
  checker_is_reading_stack = true;
  keep(&walk, return_address - 1, JOURNAL_DEPTH);
  return finish(&walk, stub, callee);
}

static _Unwind_Reason_Code raise_top(struct _Unwind_Context *context, void *top) {
  uintptr_t frame = _Unwind_GetCFA(context);
  if (checker_is_on_stack(frame) && frame > *(uintptr_t *)top)
    *(uintptr_t *)top = frame;
  return _URC_NO_REASON;
}

uintptr_t checker_top_of_frames(void) {
  uintptr_t top = 0;
  _Unwind_Backtrace(raise_top, &top);
  return top;
}

/* ---- Findings ---- */

/* Two threads may write the same finding at once. The driver prints it once. */
void checker_report_with_origin(const char *kind, struct place here, struct place there,
                                struct place origin) {
  struct journal *journal = tool_journal;
  has_findings = true;
  for (size_t i = 0; i < journal->finding_count && i < JOURNAL_FINDINGS; i++) {
    const struct journal_finding *known = &journal->findings[i];
    if (known->is_written && strcmp(known->kind, kind) == 0 &&
        memcmp(known->here.calls, here.in_journal.calls, sizeof known->here.calls) == 0 &&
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
  finding->origin = origin.in_journal;
  finding->is_written = true;
}

void checker_report(const char *kind, struct place here, struct place there) {
  checker_report_with_origin(kind, here, there, NOWHERE);
}

void checker_report_damage(const char *kind, struct place here, struct place there) {
  has_damage = true;
  checker_report(kind, here, there);
}

void checker_stop(const char *kind, struct place here, struct place there) {
  checker_report(kind, here, there);
  tool_journal->remarks[REMARK_STOPPED] = true;
  _exit(EXIT_FAILURE);
}

bool checker_has_findings(void) { return has_findings; }
bool checker_has_damage(void) { return has_damage; }
