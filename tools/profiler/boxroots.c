/* In front of the functions of boxroot.h, whoever implements them. A program may have none of them,
 * or lack some, so the real ones are weak. */
#include "profiler/recorder.h"
#include "profiler/wrap.h"

#include <boxroot.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#pragma weak __real_boxroot_create
#pragma weak __real_boxroot_delete
#pragma weak __real_boxroot_modify
#pragma weak __real_boxroot_setup
#pragma weak boxroot_status

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool was_called, has_started;

/* An implementation takes the scan hook, if it needs it, in its setup or in its first create. Until
 * then, those calls are made one at a time: if this says yes, call start_tried after the real one.
 */
static bool may_start(void) {
  if (has_started)
    return false;
  pthread_mutex_lock(&starting);
  if (!was_called)
    profiler_hook_below_boxroot();
  was_called = true;
  return true;
}

static void start_tried(bool root_exists) {
  if (!has_started)
    has_started = profiler_hook_above_boxroot() || root_exists;
  pthread_mutex_unlock(&starting);
}

WRAP(bool, boxroot_setup, void) {
  if (!is_profiled_call())
    return __real_boxroot_setup();
  enum time_use before = profiler_turn_to(IN_HANDLE_CALL);
  bool is_first = may_start(), is_set_up = __real_boxroot_setup();
  if (is_first)
    start_tried(false);
  profiler_turn_to(before);
  return is_set_up;
}

WRAP(boxroot, boxroot_create, value v) {
  if (!is_profiled_call())
    return __real_boxroot_create(v);
  bool is_first = may_start();
  enum time_use before = profiler_turn_to(IN_HANDLE_CALL);
  boxroot root = __real_boxroot_create(v);
  profiler_turn_to(IN_PROFILER);
  int error = errno;
  if (is_first)
    start_tried(root != NULL);
  if (root != NULL) {
    note_new_root(BOXED_ROOT, root, __builtin_return_address(0));
    record_create(BOXED_ROOT, root, v);
  }
  profiler_turn_to(before);
  errno = error;
  return root;
}

WRAP(bool, boxroot_modify, boxroot *root, value v) {
  if (!is_profiled_call())
    return __real_boxroot_modify(root, v);
  enum time_use before = profiler_turn_to(IN_PROFILER);
  boxroot old_root = *root;
  struct moving_root moving = tool_take_out(*root);
  profiler_turn_to(IN_HANDLE_CALL);
  bool is_modified = __real_boxroot_modify(root, v);
  profiler_turn_to(IN_PROFILER);
  tool_put_back(moving, *root);
  if (is_modified)
    record_modify(BOXED_ROOT, old_root, *root, v);
  profiler_turn_to(before);
  return is_modified;
}

WRAP(void, boxroot_delete, boxroot root) {
  if (!is_profiled_call()) {
    __real_boxroot_delete(root);
    return;
  }
  enum time_use before = profiler_turn_to(IN_PROFILER);
  tool_root_ends(BOXED_ROOT, root);
  record_remove(BOXED_ROOT, root);
  profiler_turn_to(IN_HANDLE_CALL);
  __real_boxroot_delete(root);
  profiler_turn_to(before);
}

/* build.mk has it in the replacement of vendored files. */
__attribute__((weak)) void candidate_boxroot_teardown(void);

__attribute__((constructor(102))) static void note_vendored(void) {
  tool_journal->remarks[REMARK_VENDORED] = candidate_boxroot_teardown != NULL;
}

/* --wrap misses the calls within one object. dropin sets itself up. */
__attribute__((destructor(102))) static void note_hidden_calls(void) {
  tool_journal->remarks[REMARK_HIDDEN_HANDLES] =
      !was_called && !tool_journal->remarks[REMARK_REDIRECTED] && boxroot_status != NULL &&
      boxroot_status() != BOXROOT_NOT_SETUP;
}
