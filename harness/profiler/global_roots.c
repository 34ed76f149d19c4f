/* In front of the runtime's five global-root functions. */
#include "profiler/wrap.h"

#include <pthread.h>

/* Our redirection overrides dropin's, so a program that links it is passed on to it here. */
__attribute__((weak)) void boxroot_dropin_register(value *), boxroot_dropin_remove(value *),
    boxroot_dropin_register_generational(value *), boxroot_dropin_remove_generational(value *),
    boxroot_dropin_modify_generational(value *, value);
#define REAL(name, dropin_name)                                                                    \
  (profiler_has_dropin() ? boxroot_dropin_##dropin_name : runtime_##name)

bool profiler_has_dropin(void) { return boxroot_dropin_register != NULL; }

/* The runtime registers a root of its own as it starts: after the constructor in which dropin takes
 * the scan hook, and before anybody else can. */
static void time_dropin(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (profiler_has_dropin())
    pthread_once(&once, profiler_hook_above_dropin);
}

static void register_root(void (*real)(value *), enum root_kind kind, value *root, void *caller) {
  if (!is_profiled_call()) {
    real(root);
    return;
  }
  enum activity before = profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root);
  profiler_turn_to(IN_PROFILER);
  time_dropin();
  if (before == IN_PROGRAM)
    profiler_root_made(kind, root, caller);
  profiler_turn_to(before);
}

static void remove_root(void (*real)(value *), enum root_kind kind, value *root) {
  if (!is_profiled_call()) {
    real(root);
    return;
  }
  enum activity before = profiler_turn_to(IN_PROFILER);
  profiler_root_ends(kind, root);
  profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root);
  profiler_turn_to(before);
}

IN_FRONT_OF(caml_register_global_root, value *root) {
  register_root(REAL(caml_register_global_root, register), PLAIN_ROOT, root,
                __builtin_return_address(0));
}

IN_FRONT_OF(caml_register_generational_global_root, value *root) {
  register_root(REAL(caml_register_generational_global_root, register_generational),
                GENERATIONAL_ROOT, root, __builtin_return_address(0));
}

IN_FRONT_OF(caml_remove_global_root, value *root) {
  remove_root(REAL(caml_remove_global_root, remove), PLAIN_ROOT, root);
}

IN_FRONT_OF(caml_remove_generational_global_root, value *root) {
  remove_root(REAL(caml_remove_generational_global_root, remove_generational), GENERATIONAL_ROOT,
              root);
}

IN_FRONT_OF(caml_modify_generational_global_root, value *root, value v) {
  void (*real)(value *, value) = REAL(caml_modify_generational_global_root, modify_generational);
  if (!is_profiled_call()) {
    real(root, v);
    return;
  }
  enum activity before = profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root, v);
  profiler_turn_to(before);
}
