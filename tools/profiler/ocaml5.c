#include "runtime/runtime.h"

#include <stdatomic.h>

#define SCAN_PARAMETERS scanning_action action, void *data
#define SCAN_ARGUMENTS action, data
#define SCAN(kind) ((struct rbx_scan){(kind), action, data})
#define HOOK_PARAMETERS                                                                            \
  scanning_action action, scanning_action_flags flags, void *data, caml_domain_state *domain
#define HOOK_ARGUMENTS action, flags, data, domain
#define HOOK_IS_MINOR (flags & SCANNING_ONLY_YOUNG_VALUES)

typedef scan_roots_hook hook;

static void chain(_Atomic hook *saved, hook ours) {
  hook previous = caml_scan_roots_hook;
  do
    *saved = previous;
  while (!atomic_compare_exchange_weak(&caml_scan_roots_hook, &previous, ours));
}

#include "profiler/scans.h"
