/* In front of the runtime's five global-root functions. Most misuse is made good, by the call that
 * the program should have made. dropin means the same as the runtime, which here does its work.
 * OCaml 5 lets any thread register and remove roots. */
#include "checker/base/frame.h"
#include "checker/base/registry.h"
#include "checker/rules/assignments.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/lock.h"
#include "checker/rules/removals.h"
#include "checker/rules/values.h"
#include "journal/runtime_roots.h"

#define RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

static void check_lock_of_ocaml4(const char *callee, uintptr_t return_address) {
  if (OCAML_VERSION_MAJOR < 5)
    checker_lacks_lock(callee, return_address);
}

/* To register a generational root again is a way to tell the runtime of an assignment. */
static void note_root(enum root_kind kind, value *slot, const char *callee,
                      uintptr_t return_address) {
  uintptr_t caller = checker_caller(return_address);
  if (checker_is_runtime(caller - 1))
    return;
  checker_reveal_global_roots();
  check_lock_of_ocaml4(callee, return_address);
  if (rbx_lock_may_be_held() && rbx_is_young((value)slot))
    checker_stop("movable", checker_here(callee), NOWHERE);
  if (kind == GENERATIONAL_ROOT)
    checker_check_root(slot, callee);
  checker_note_if_on_stack(slot);
  checker_lock_registry();
  struct global_root *root = checker_enter_root(kind, slot, caller);
  if (kind == GENERATIONAL_ROOT)
    checker_see_root(root);
  checker_unlock_registry();
}

IN_FRONT_OF(caml_register_global_root, value *slot) {
  note_root(PLAIN_ROOT, slot, "caml_register_global_root", RETURN_ADDRESS);
  runtime_caml_register_global_root(slot);
}

IN_FRONT_OF(caml_register_generational_global_root, value *slot) {
  note_root(GENERATIONAL_ROOT, slot, "caml_register_generational_global_root", RETURN_ADDRESS);
  runtime_caml_register_generational_global_root(slot);
}

static void remove_root(enum root_kind kind, value *slot, const char *callee,
                        uintptr_t return_address) {
  checker_reveal_global_roots();
  check_lock_of_ocaml4(callee, return_address);
  checker_lock_registry();
  struct global_root *root = checker_find_root(kind, slot);
  if (root != NULL && kind == GENERATIONAL_ROOT && rbx_lock_may_be_held())
    checker_check_assignment(root, callee);
  enum root_kind true_kind = checker_check_removal(kind, slot, callee);
  checker_unlock_registry();
  checker_remove_from_runtime(true_kind, slot);
}

IN_FRONT_OF(caml_remove_global_root, value *slot) {
  remove_root(PLAIN_ROOT, slot, "caml_remove_global_root", RETURN_ADDRESS);
}

IN_FRONT_OF(caml_remove_generational_global_root, value *slot) {
  remove_root(GENERATIONAL_ROOT, slot, "caml_remove_generational_global_root", RETURN_ADDRESS);
}

IN_FRONT_OF(caml_modify_generational_global_root, value *slot, value v) {
  const char *callee = "caml_modify_generational_global_root";
  checker_lacks_lock(callee, RETURN_ADDRESS);
  checker_check_root(&v, callee);
  checker_lock_registry();
  struct global_root *root = checker_find_root(GENERATIONAL_ROOT, slot);
  const struct global_root *plain = checker_find_root(PLAIN_ROOT, slot);
  if (root != NULL) {
    checker_check_assignment(root, callee);
    runtime_caml_modify_generational_global_root(slot, v);
    checker_see_root(root);
  } else if (plain != NULL) {
    checker_report("modified_plain", checker_here(callee), checker_registration_of(plain));
    *slot = v;
  } else {
    runtime_caml_modify_generational_global_root(slot, v);
  }
  checker_unlock_registry();
  if (root == NULL && plain == NULL && checker_points(v)) /* the runtime may now scan it */
    note_root(GENERATIONAL_ROOT, slot, callee, RETURN_ADDRESS);
}

#define DROPIN_IS(name, function)                                                                  \
  __typeof__(our_##function) our_boxroot_dropin_##name __attribute__((alias("our_" #function)))
DROPIN_IS(register, caml_register_global_root);
DROPIN_IS(register_generational, caml_register_generational_global_root);
DROPIN_IS(remove, caml_remove_global_root);
DROPIN_IS(remove_generational, caml_remove_generational_global_root);
DROPIN_IS(modify_generational, caml_modify_generational_global_root);
