#include "profiler/boxroot/calls.h"

WRAP(bool, boxroot_modify, boxroot *root, value v) {
  if (!is_profiled_call())
    return __real_boxroot_modify(root, v);
  enum time_use before = profiler_turn_to(IN_PROFILER);
  struct moving_root moving = tool_take_out(*root);
  profiler_turn_to(IN_HANDLE_CALL);
  bool is_modified = __real_boxroot_modify(root, v);
  profiler_turn_to(IN_PROFILER);
  tool_put_back(moving, *root);
  profiler_turn_to(before);
  return is_modified;
}
