/* Each stub that is named after a place is called there, and returns without CAMLreturn. */
#include <caml/alloc.h>
#include <caml/memory.h>

#define FORGETS_TO_RETURN(name)                                                                    \
  value name(value cell) {                                                                         \
    CAMLparam1(cell);                                                                              \
    return Val_unit;                                                                               \
  }

FORGETS_TO_RETURN(in_two_tests)
FORGETS_TO_RETURN(in_cram)
FORGETS_TO_RETURN(in_expected)
FORGETS_TO_RETURN(in_inline)
FORGETS_TO_RETURN(in_bytecode)

value twice_wrong(value cell) {
  CAMLparam1(cell);
  static value root;
  root = cell;
  caml_register_generational_global_root(&root);
  caml_remove_global_root(&root);
  return Val_unit;
}

value sound(value number) { return caml_copy_double((double)Long_val(number)); }
value quick(value number) { return Val_long(Long_val(number) + 1); }
value idle(value number) { return Val_long(Long_val(number) + 2); }
