#include "checker/rules/unset_pointer.h"

#include <caml/custom.h>

enum { PLACES = 256, STRIDE = 1 << 16 };
static const uintptr_t FIRST = UINT64_C(0x0badc0000000);

/* The pointer tells which one it was allocated at. */
static struct place places[PLACES];
static _Atomic size_t place_count;

void checker_unset_pointer(value block, const struct place *allocated) {
  if (Wosize_val(block) < 2)
    return;
  size_t number = place_count++ % PLACES;
  places[number] = *allocated;
  *(uintptr_t *)Data_custom_val(block) = FIRST + number * STRIDE;
}

bool checker_refuse_unset_pointer(uintptr_t address, const char *callee) {
  size_t number = (address - FIRST) / STRIDE;
  if (number >= PLACES)
    return false;
  checker_report("unset_pointer", checker_here(callee), places[number]);
  return true;
}
