/* boxroot.h, for support/root.ml. */
#include "stubs.h"

#include <caml/signals.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

/* errno as this thread's last create, modify or setup left it; 0 if that call succeeded. */
static _Thread_local int last_error;

static bool noted(bool succeeded) {
  last_error = succeeded ? 0 : errno;
  return succeeded;
}

static boxroot create(value v) {
  errno = 0;
  boxroot root = boxroot_create(v);
  noted(root != NULL);
  return root;
}

STUB(create, value v) { return of_handle(create(v)); }

STUB(create_unlocked, value unit) {
  caml_enter_blocking_section();
  boxroot root = create(Val_unit);
  caml_leave_blocking_section();
  return of_handle(root);
}

STUB(get, value handle) { return boxroot_get(to_handle(handle)); }
STUB(get_by_reference, value handle) { return *boxroot_get_ref(to_handle(handle)); }

/* `cell` is a record whose first field, an integer, is the handle. */
UNSEEN_BY_TSAN static boxroot load_handle(value cell) { return to_handle(Field(cell, 0)); }

UNSEEN_BY_TSAN static void store_handle(value cell, boxroot root) {
  Field(cell, 0) = of_handle(root);
}

STUB(modify, value cell, value v) {
  boxroot root = load_handle(cell);
  errno = 0;
  bool succeeded = noted(boxroot_modify(&root, v));
  store_handle(cell, root);
  return Val_bool(succeeded);
}

STUB(delete, value handle) {
  boxroot_delete(to_handle(handle));
  return Val_unit;
}

STUB(setup, value unit) {
  errno = 0;
  return Val_bool(noted(boxroot_setup()));
}

STUB(setup_systhreads, value unit) {
  boxroot_setup_systhreads();
  return Val_unit;
}

STUB(teardown, value unit) {
  boxroot_teardown();
  return Val_unit;
}

STUB(teardown_at_exit, value unit) { return Val_bool(atexit(boxroot_teardown) == 0); }
STUB(status, value unit) { return Val_int(boxroot_status()); }

STUB(last_error, value unit) {
  return Val_int(last_error == ENOMEM ? 0 : last_error == EPERM ? 1 : 2);
}

STUB(error_string, value unit) {
  errno = last_error;
  const char *text = boxroot_error_string();
  return caml_copy_string(text ? text : "");
}

/* TSan does not see OCaml's own atomics, so both sides of a handover call this. */
STUB(synchronise, value unit) {
  static atomic_uint handovers;
  atomic_fetch_add(&handovers, 1);
  return Val_unit;
}

STUB(create_and_delete, value times) {
  for (intnat i = 0; i < Long_val(times); i++) {
    boxroot root = boxroot_create(Val_long(i));
    if (!root)
      return Val_false;
    boxroot_delete(root);
  }
  return Val_true;
}

/* An address that no strategy gave out, amid enough zeros that looking for a header finds some. */
STUB(foreign_handle, value unit) {
  static value words[1 << 18];
  words[1 << 17] = Val_unit;
  return of_handle((boxroot)&words[1 << 17]);
}

/* 0 is no value, so it never reaches OCaml. */
STUB(create_zero, value unit) { return of_handle(create(0)); }
STUB(modify_to_zero, value cell) { return suite_modify(cell, 0); }
STUB(holds_zero, value handle) { return Val_bool(boxroot_get(to_handle(handle)) == 0); }
