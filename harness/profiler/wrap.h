/* What the functions that stand in front of the real ones share. */
#ifndef PROFILER_WRAP_H
#define PROFILER_WRAP_H

#include "profiler/ledger.h"
#include "profiler/session.h"
#include "profiler/stopwatch.h"

/* Starts the definition of the function that gets the calls of one of the runtime's, whose own code
 * is then runtime_<name>. build.mk arranges both. */
#define IN_FRONT_OF(name, ...)                                                                     \
  void runtime_##name(__VA_ARGS__);                                                                \
  void profiled_##name(__VA_ARGS__);                                                               \
  void profiled_##name(__VA_ARGS__)

/* False too for the calls that one kind of root makes to another, which are part of its cost. */
static inline bool is_profiled_call(void) {
  enum activity now = profiler_activity();
  return profiler_is_on && now != IN_BOXROOT_CALL && now != IN_GLOBAL_ROOT_CALL;
}

/* Scan hooks form a chain, in which each calls the one that was there before it. So a hook is timed
 * by putting one of ours on each side. ocaml4.c and ocaml5.c define these, each for one use. */
void profiler_hook_below_boxroot(void);
bool profiler_hook_above_boxroot(void); /* does nothing, and says so, if no hook has come since */
void profiler_hook_above_dropin(void);

#endif
