/* A template, not a header: times the scans of roots. Its user defines, for one runtime,
 *
 *   SCAN_PARAMETERS, SCAN_ARGUMENTS    of the runtime's scans of its global roots
 *   HOOK_PARAMETERS, HOOK_ARGUMENTS    of the scan hook
 *   SCAN(kind)                         the struct rbx_scan of the former
 *   HOOK_IS_MINOR                      whether the latter are those of a minor collection
 *   hook, and chain(&saved, ours), which saves the scan hook and then replaces it */
#include "journal/runtime_roots.h"
#include "profiler/recorder.h"
#include "profiler/wrap.h"

#include <caml/major_gc.h>

IN_FRONT_OF(caml_scan_global_young_roots, SCAN_PARAMETERS) {
  enum time_use before = profiler_turn_to(IN_GLOBAL_ROOT_MINOR_SCAN);
  runtime_caml_scan_global_young_roots(SCAN_ARGUMENTS);
  profiler_turn_to(IN_PROFILER);
  tool_after_minor_scan();
  record_collection(TRACE_MINOR_COLLECTION);
  profiler_turn_to(before);
}

IN_FRONT_OF(caml_scan_global_roots, SCAN_PARAMETERS) {
  enum time_use before = profiler_turn_to(IN_PROFILER);
  tool_before_major_scan(&SCAN(action == caml_darken ? RBX_SCAN_MARK : RBX_SCAN_OTHER));
  record_collection(action == caml_darken ? TRACE_MAJOR_CYCLE : TRACE_COMPACTION);
  profiler_turn_to(IN_GLOBAL_ROOT_MAJOR_SCAN);
  runtime_caml_scan_global_roots(SCAN_ARGUMENTS);
  profiler_turn_to(before);
}

static _Atomic hook older_hooks, boxroot_hook, dropin_hook;

static void charge(enum time_use activity, hook next, HOOK_PARAMETERS) {
  if (next == NULL)
    return;
  enum time_use before = profiler_turn_to(activity);
  next(HOOK_ARGUMENTS);
  profiler_turn_to(before);
}

static void below_boxroot(HOOK_PARAMETERS) { charge(IN_PROGRAM, older_hooks, HOOK_ARGUMENTS); }

static void above_boxroot(HOOK_PARAMETERS) {
  charge(HOOK_IS_MINOR ? IN_HANDLE_MINOR_SCAN : IN_HANDLE_MAJOR_SCAN, boxroot_hook, HOOK_ARGUMENTS);
}

static void above_dropin(HOOK_PARAMETERS) {
  charge(HOOK_IS_MINOR ? IN_GLOBAL_ROOT_MINOR_SCAN : IN_GLOBAL_ROOT_MAJOR_SCAN, dropin_hook,
         HOOK_ARGUMENTS);
}

void profiler_hook_below_boxroot(void) { chain(&older_hooks, below_boxroot); }
void profiler_hook_above_dropin(void) { chain(&dropin_hook, above_dropin); }

bool profiler_hook_above_boxroot(void) {
  if (caml_scan_roots_hook == below_boxroot)
    return false;
  chain(&boxroot_hook, above_boxroot);
  return true;
}
