/* How this program was built, for support/skips.ml. */
#include "stubs.h"

#ifndef RBX_STATS
#define RBX_STATS 0
#endif
#ifndef HAS_DEBUG_RUNTIME
#define HAS_DEBUG_RUNTIME 0
#endif

/* Each strategy on our core defines it. An installed archive hides it, and so counts as outside. */
extern const char rbx_strategy __attribute__((weak));

STUB(strategy_is_ours, value unit) { return Val_bool(&rbx_strategy != NULL); }
STUB(variant_counts, value unit) { return Val_bool(RBX_STATS); }
STUB(has_debug_runtime, value unit) { return Val_bool(HAS_DEBUG_RUNTIME); }

/* An outside strategy may be OCaml 5's globroots.c as it is built for native code. That scans the
 * modules' data too, of which the bytecode suite has none. */
__attribute__((weak)) value *caml_globals[1];
