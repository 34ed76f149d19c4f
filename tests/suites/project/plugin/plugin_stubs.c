#include <caml/memory.h>

value in_plugin(value cell) {
  CAMLparam1(cell);
  return Val_unit;
}
