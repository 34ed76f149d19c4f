/* Iterates an OCaml function on boxed floats until its result repeats, under three disciplines of
 * rooting. Each recurses once a step and compares through a function that is really called. */
#include <caml/callback.h>
#include <caml/memory.h>

#include "probe/checked.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* The compiler may neither inline the function nor learn that it cannot start a collection. */
#pragma GCC diagnostic ignored "-Wattributes" /* only GCC has noipa */
#define OPAQUE static __attribute__((noipa))

/* The flags that inline a strategy would also inline a recursion into itself, to save calls. */
#define RECURSIVE __attribute__((noinline))

/* Local roots: each function registers its arguments. */

OPAQUE bool local_equal(value x, value y) {
  CAMLparam2(x, y);
  CAMLreturnT(bool, Double_val(x) == Double_val(y));
}

RECURSIVE value local_fixpoint(value f, value x) {
  CAMLparam2(f, x);
  CAMLlocal1(y);
  y = caml_callback(f, x);
  CAMLreturn(local_equal(x, y) ? y : local_fixpoint(f, y));
}

/* Callee roots: the same, with the strategy. */

OPAQUE bool callee_equal(value x, value y) {
  boxroot x_root = checked_create(x), y_root = checked_create(y);
  bool equal = Double_val(boxroot_get(x_root)) == Double_val(boxroot_get(y_root));
  boxroot_delete(y_root);
  boxroot_delete(x_root);
  return equal;
}

RECURSIVE value callee_fixpoint(value f, value x) {
  boxroot f_root = checked_create(f), x_root = checked_create(x);
  boxroot y_root = checked_create(caml_callback(boxroot_get(f_root), boxroot_get(x_root)));
  value result = callee_equal(boxroot_get(x_root), boxroot_get(y_root))
                     ? boxroot_get(y_root)
                     : callee_fixpoint(boxroot_get(f_root), boxroot_get(y_root));
  boxroot_delete(y_root);
  boxroot_delete(x_root);
  boxroot_delete(f_root);
  return result;
}

/* Caller roots: a function borrows a reference or is given a root, so the recursion is a tail
 * call. */

OPAQUE bool caller_equal(value const *x, value const *y) {
  return Double_val(*x) == Double_val(*y);
}

static boxroot caller_iterate(value const *f, boxroot x) {
  boxroot y = checked_create(caml_callback(*f, boxroot_get(x)));
  bool equal = caller_equal(boxroot_get_ref(x), boxroot_get_ref(y));
  boxroot_delete(x);
  return equal ? y : caller_iterate(f, y);
}

value caller_fixpoint(value f, value x) {
  boxroot f_root = checked_create(f);
  boxroot y_root = caller_iterate(boxroot_get_ref(f_root), checked_create(x));
  value result = boxroot_get(y_root);
  boxroot_delete(y_root);
  boxroot_delete(f_root);
  return result;
}
