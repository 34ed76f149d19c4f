#include "profiler/boxroot/calls.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool has_started;

bool profiler_may_start(void) {
  static bool is_hooked_below;
  if (has_started)
    return false;
  pthread_mutex_lock(&starting);
  if (!is_hooked_below)
    profiler_hook_below_boxroot();
  is_hooked_below = true;
  return true;
}

void profiler_start_tried(bool root_exists) {
  if (!has_started)
    has_started = profiler_hook_above_boxroot() || root_exists;
  pthread_mutex_unlock(&starting);
}
