#include <stdlib.h>

#include <boxroot.h>
#include <caml/mlvalues.h>

value make_handle(value v);
value replace_handle(value handle, value v);
value read_handle(value handle);
value drop_handle(value handle);

value make_handle(value v) {
  boxroot root = boxroot_create(v);
  if (root == NULL)
    abort();
  return (value)root + 1;
}

value replace_handle(value handle, value v) {
  boxroot root = (boxroot)(handle - 1);
  if (!boxroot_modify(&root, v))
    abort();
  return (value)root + 1;
}

value read_handle(value handle) { return boxroot_get((boxroot)(handle - 1)); }

value drop_handle(value handle) {
  boxroot_delete((boxroot)(handle - 1));
  return Val_unit;
}
