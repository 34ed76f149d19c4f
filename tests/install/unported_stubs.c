/* A binding that knows only the runtime's global roots. */
#include <caml/memory.h>

value unported_keep(value v);
value unported_kept(value unit);
value unported_is_replaced(value unit);

extern void boxroot_dropin_register(value *slot) __attribute__((weak));

static value root;

value unported_keep(value v) {
  root = v;
  caml_register_global_root(&root);
  return Val_unit;
}

value unported_kept(value unit) {
  (void)unit;
  return root;
}

value unported_is_replaced(value unit) {
  (void)unit;
  void (*volatile linked)(value *) = caml_register_global_root;
  return Val_bool(linked == boxroot_dropin_register);
}
