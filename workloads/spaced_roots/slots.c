/* Evenly spaced slots, and the runtime's own functions on them. */
#include <stdbool.h>
#include <sys/mman.h>

#include <caml/fail.h>
#include <caml/memory.h>
#include <caml/mlvalues.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

static char *first_slot;
static size_t spacing;
static bool is_plain;

static value *slot_at(long index) { return (value *)(first_slot + index * spacing); }

/* Only the pages with a slot take memory, and they take it now. */
value spaced_map(value count, value bytes_apart, value plain) {
  spacing = Long_val(bytes_apart);
  is_plain = Bool_val(plain);
  size_t size = Long_val(count) * spacing;
  first_slot =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (first_slot == MAP_FAILED)
    caml_raise_out_of_memory();
  madvise(first_slot, size, MADV_NOHUGEPAGE);
  for (long i = 0; i < Long_val(count); i++)
    *slot_at(i) = Val_unit;
  return Val_unit;
}

value spaced_register(value index, value v) {
  value *slot = slot_at(Long_val(index));
  *slot = v;
  if (is_plain)
    caml_register_global_root(slot);
  else
    caml_register_generational_global_root(slot);
  return Val_unit;
}

value spaced_remove(value index) {
  if (is_plain)
    caml_remove_global_root(slot_at(Long_val(index)));
  else
    caml_remove_generational_global_root(slot_at(Long_val(index)));
  return Val_unit;
}

value spaced_read(value index) { return *slot_at(Long_val(index)); }
