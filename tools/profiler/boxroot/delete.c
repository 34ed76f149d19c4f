#include "profiler/boxroot/calls.h"

WRAP(void, boxroot_delete, boxroot root) {
  if (!is_profiled_call()) {
    __real_boxroot_delete(root);
    return;
  }
  enum time_use before = profiler_turn_to(IN_PROFILER);
  tool_root_ends(BOXED_ROOT, root);
  profiler_turn_to(IN_HANDLE_CALL);
  __real_boxroot_delete(root);
  profiler_turn_to(before);
}
