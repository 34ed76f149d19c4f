/* The externals of linked.ml. LTO inlines the strategy's fast paths here. */
#include "probe/checked.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

value root_create(value v) { return value_of_root(checked_create(v)); }
value root_get(value root) { return boxroot_get(root_of_value(root)); }
value root_modify(value root, value v) {
  return value_of_root(checked_modify(root_of_value(root), v));
}

value root_delete(value root) {
  boxroot_delete(root_of_value(root));
  return Val_unit;
}
