/* What the functions that stand in front of the real ones share. */
#ifndef PROFILER_WRAP_H
#define PROFILER_WRAP_H

#include "journal/live_roots.h"
#include "journal/session.h"
#include "profiler/callers.h"
#include "profiler/stopwatch.h"

/* False for the calls that one kind of root makes to another, which are part of its cost. */
static inline bool is_profiled_call(void) {
  enum time_use now = profiler_activity();
  return now != IN_HANDLE_CALL && now != IN_GLOBAL_ROOT_CALL;
}

static inline void note_new_root(enum root_kind kind, void *root, void *return_address) {
  uintptr_t site = (uintptr_t)return_address;
  uint64_t number = tool_root_made(kind, root, site), callers[JOURNAL_DEPTH] = {0};
  uint64_t weight = number > 0 ? profiler_weight_of(number) : 0;
  if (weight > 0 && profiler_find_callers(site, callers))
    tool_roots_made_for(kind, site, callers, weight);
}

/* Scan hooks form a chain, in which each calls the one that was there before it. So a hook is timed
 * by putting one of ours on each side. ocaml4.c and ocaml5.c define these, each for one use. */
void profiler_hook_below_boxroot(void);
bool profiler_hook_above_boxroot(void); /* does nothing, and says so, if no hook has come since */
void profiler_hook_above_dropin(void);

#endif
