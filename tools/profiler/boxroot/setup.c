#include "profiler/boxroot/calls.h"

WRAP(bool, boxroot_setup, void) {
  if (!is_profiled_call())
    return __real_boxroot_setup();
  enum time_use before = profiler_turn_to(IN_HANDLE_CALL);
  bool is_first = profiler_may_start(), is_set_up = __real_boxroot_setup();
  if (is_first)
    profiler_start_tried(false);
  profiler_turn_to(before);
  return is_set_up;
}
