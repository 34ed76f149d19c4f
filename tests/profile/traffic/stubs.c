#include <caml/memory.h>

/* Those with even numbers are plain roots, and the others generational. */
static value roots[1000];

value make_root(value number, value v) {
  value *root = &roots[Long_val(number)];
  *root = v;
  if (Long_val(number) % 2 == 0)
    caml_register_global_root(root);
  else
    caml_register_generational_global_root(root);
  return Val_unit;
}

value modify_root(value number, value v) {
  caml_modify_generational_global_root(&roots[Long_val(number)], v);
  return Val_unit;
}

value remove_root(value number) {
  if (Long_val(number) % 2 == 0)
    caml_remove_global_root(&roots[Long_val(number)]);
  else
    caml_remove_generational_global_root(&roots[Long_val(number)]);
  return Val_unit;
}
