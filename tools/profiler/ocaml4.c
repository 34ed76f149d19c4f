#include "runtime/runtime.h"

#define SCAN_PARAMETERS scanning_action action
#define SCAN_ARGUMENTS action
#define SCAN(kind) ((struct rbx_scan){(kind), action})
#define HOOK_PARAMETERS scanning_action action
#define HOOK_ARGUMENTS action
#define HOOK_IS_MINOR (action == caml_oldify_one)

typedef void (*hook)(HOOK_PARAMETERS);

static void chain(_Atomic hook *saved, hook ours) {
  *saved = caml_scan_roots_hook;
  caml_scan_roots_hook = ours;
}

#include "profiler/scans.h"
