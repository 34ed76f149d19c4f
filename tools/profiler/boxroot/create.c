#include "profiler/boxroot/calls.h"

#include <errno.h>

WRAP(boxroot, boxroot_create, value v) {
  if (!is_profiled_call())
    return __real_boxroot_create(v);
  bool is_first = profiler_may_start();
  enum time_use before = profiler_turn_to(IN_HANDLE_CALL);
  boxroot root = __real_boxroot_create(v);
  profiler_turn_to(IN_PROFILER);
  int error = errno;
  if (is_first)
    profiler_start_tried(root != NULL);
  if (root != NULL)
    note_new_root(BOXED_ROOT, root, __builtin_return_address(0));
  profiler_turn_to(before);
  errno = error;
  return root;
}
