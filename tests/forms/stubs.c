/* The stubs of a binding. A program has two of these: BINDING is `first` or `second`. */
#include <boxroot.h>
#include <caml/fail.h>

#ifndef BINDING
#define BINDING first
#endif
#define JOIN(binding, name) binding##_##name
#define NAMED(binding, name) JOIN(binding, name)
#define STUB(name, ...)                                                                            \
  value NAMED(BINDING, name)(__VA_ARGS__);                                                         \
  value NAMED(BINDING, name)(__VA_ARGS__)

STUB(create, value v) {
  boxroot root = boxroot_create(v);
  if (root == NULL)
    caml_failwith("create");
  return (value)root + 1;
}

STUB(replace, value handle, value v) {
  boxroot root = (boxroot)(handle - 1);
  if (!boxroot_modify(&root, v))
    caml_failwith("modify");
  return (value)root + 1;
}

STUB(take, value handle) {
  boxroot root = (boxroot)(handle - 1);
  value v = boxroot_get(root);
  boxroot_delete(root);
  return v;
}

STUB(teardown, value unit) {
  boxroot_teardown();
  return unit;
}

STUB(is_running, value unit) {
  (void)unit;
  return Val_bool(boxroot_status() == BOXROOT_RUNNING);
}
