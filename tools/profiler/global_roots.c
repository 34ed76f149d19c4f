/* In front of the runtime's five global-root functions. */
#include "journal/runtime_roots.h"
#include "profiler/recorder.h"
#include "profiler/wrap.h"

#include <pthread.h>

/* Our redirection overrides dropin's, so a program that links it is passed on to it here. A
 * vendored copy serves only the files that name it, and build.mk gives its replacement the second
 * names. */
__attribute__((weak)) void boxroot_dropin_register(value *), boxroot_dropin_remove(value *),
    boxroot_dropin_register_generational(value *), boxroot_dropin_remove_generational(value *),
    boxroot_dropin_modify_generational(value *, value);
__attribute__((weak)) void candidate_boxroot_dropin_register(value *),
    candidate_boxroot_dropin_remove(value *),
    candidate_boxroot_dropin_register_generational(value *),
    candidate_boxroot_dropin_remove_generational(value *),
    candidate_boxroot_dropin_modify_generational(value *, value);

static bool has_vendored_dropin(void) { return candidate_boxroot_dropin_register != NULL; }
static bool has_dropin(void) { return boxroot_dropin_register != NULL || has_vendored_dropin(); }

#define REAL(name, dropin_name)                                                                    \
  (has_dropin() && !has_vendored_dropin() ? boxroot_dropin_##dropin_name : runtime_##name)

/* The runtime registers a root of its own as it starts: after the constructor in which dropin takes
 * the scan hook, and before anybody else can. */
static void time_dropin(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (has_dropin())
    pthread_once(&once, profiler_hook_above_dropin);
}

static void register_root(void (*real)(value *), enum root_kind kind, value *root, void *caller) {
  if (!is_profiled_call()) {
    real(root);
    return;
  }
  enum time_use before = profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root);
  profiler_turn_to(IN_PROFILER);
  time_dropin();
  if (before == IN_PROGRAM) {
    note_new_root(kind, root, caller);
    record_create(kind, root, *root);
  }
  profiler_turn_to(before);
}

static void remove_root(void (*real)(value *), enum root_kind kind, value *root) {
  if (!is_profiled_call()) {
    real(root);
    return;
  }
  enum time_use before = profiler_turn_to(IN_PROFILER);
  tool_root_ends(kind, root);
  record_remove(kind, root);
  profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root);
  profiler_turn_to(before);
}

static void modify_root(void (*real)(value *, value), value *root, value v) {
  if (!is_profiled_call()) {
    real(root, v);
    return;
  }
  enum time_use before = profiler_turn_to(IN_PROFILER);
  record_modify(GENERATIONAL_ROOT, root, root, v);
  profiler_turn_to(IN_GLOBAL_ROOT_CALL);
  real(root, v);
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
  modify_root(REAL(caml_modify_generational_global_root, modify_generational), root, v);
}

#define VENDORED(name, parameters, work, ...)                                                      \
  void vendored_boxroot_dropin_##name parameters;                                                  \
  void vendored_boxroot_dropin_##name parameters {                                                 \
    work(candidate_boxroot_dropin_##name, __VA_ARGS__);                                            \
  }
VENDORED(register, (value * root), register_root, PLAIN_ROOT, root, __builtin_return_address(0))
VENDORED(register_generational, (value * root), register_root, GENERATIONAL_ROOT, root,
         __builtin_return_address(0))
VENDORED(remove, (value * root), remove_root, PLAIN_ROOT, root)
VENDORED(remove_generational, (value * root), remove_root, GENERATIONAL_ROOT, root)
VENDORED(modify_generational, (value * root, value v), modify_root, root, v)

__attribute__((constructor(102))) static void start_profiler(void) {
  tool_journal->remarks[REMARK_REDIRECTED] = has_dropin();
}

/* With that priority it runs after the program's destructors. A signal handler that exits may have
 * interrupted a change to the live roots. */
__attribute__((destructor(102))) static void finish_profiler(void) {
  if (profiler_activity() == IN_PROFILER)
    return;
  profiler_publish_times();
  tool_end_lifetimes();
}
