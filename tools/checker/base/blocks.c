#include "checker/base/blocks.h"

#include "checker/base/closed_pages.h"
#include "checker/base/heap.h"

bool checker_has_block(const struct blocks *blocks, value block) {
  for (size_t i = 0; i < blocks->count; i++)
    if (blocks->items[i] == block)
      return true;
  return false;
}

/* Another domain's minor heap may not be mapped. */
static bool can_read(const volatile void *word) {
  uintptr_t address = (uintptr_t)word;
  if (rbx_is_young((value)address))
    return (uintptr_t)Caml_state->young_ptr <= address &&
           address < (uintptr_t)Caml_state->young_end && !checker_is_closed(address);
  return checker_is_in_ocaml(address);
}

void checker_add_block(struct blocks *blocks, value v) {
  if (blocks->count == MOST_BLOCKS || v % sizeof(value) != 0 || !can_read(Hp_val(v)) ||
      Wosize_val(v) == 0 || !can_read(&Field(v, checker_first_fields(v) - 1)) ||
      checker_has_block(blocks, v))
    return;
  blocks->items[blocks->count++] = v;
}

void checker_add_reachable(struct blocks *blocks) {
  for (size_t i = 0; i < blocks->count; i++) {
    value block = blocks->items[i];
    for (size_t j = 0; checker_is_plain(Tag_val(block)) && j < checker_first_fields(block); j++)
      checker_add_block(blocks, Field(block, j));
  }
}
