/* Blocks that show when they have been freed, for support/value.ml. A block holds a number and a
 * witness: a custom block with the same number, which its finaliser erases. */
#include "stubs.h"

#include <caml/custom.h>

static void erase(value witness) { Field(witness, 1) = Val_long(0); }

static struct custom_operations operations = {.identifier = "suite.witness", .finalize = erase};

STUB(block, value number, value words, value old) {
  CAMLparam0();
  CAMLlocal2(witness, block);
  witness = Bool_val(old) ? caml_alloc_shr(2, Custom_tag)
                          : caml_alloc_custom(&operations, sizeof(value), 0, 1);
  Field(witness, 0) = (value)&operations;
  Field(witness, 1) = number;
  mlsize_t size = Long_val(words);
  block = Bool_val(old) ? caml_alloc_shr(size, 0) : caml_alloc_small(size, 0);
  for (mlsize_t i = 0; i < size; i++)
    Field(block, i) = i == 1 ? witness : number;
  CAMLreturn(block);
}

/* The block's number, or 0 if it is not as it was made. */
STUB(block_number, value block) {
  if (Wosize_val(block) < 2 || Is_block(Field(block, 0)) || Is_long(Field(block, 1)))
    return Val_long(0);
  value number = Field(block, 0), witness = Field(block, 1);
  bool intact = Tag_val(witness) == Custom_tag && Field(witness, 0) == (value)&operations &&
                Field(witness, 1) == number;
  return intact ? number : Val_long(0);
}

/* Takes that many words of the major heap, with no collection in between. */
STUB(fill_major_heap, value words) {
  for (intnat left = Long_val(words), size = 2; left > 0; left -= size + 1, size = 5 - size) {
    value filler = caml_alloc_shr(size, 0);
    for (intnat i = 0; i < size; i++)
      Field(filler, i) = Val_long(0);
  }
  return Val_unit;
}
