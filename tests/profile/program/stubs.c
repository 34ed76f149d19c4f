/* Each function that registers is a call site of its own, with a row in the profile. */
#include <stdlib.h>

#include <caml/memory.h>
#include <caml/mlvalues.h>

#define STUB(name, ...)                                                                            \
  value name(__VA_ARGS__);                                                                         \
  value name(__VA_ARGS__)

static value *slot_of(value handle) { return (value *)(handle - 1); }

static value *new_slot(value v) {
  value *slot = malloc(sizeof *slot);
  if (slot == NULL)
    abort();
  *slot = v;
  return slot;
}

#define SITE(name, function)                                                                       \
  STUB(name, value v) {                                                                            \
    value *slot = new_slot(v);                                                                     \
    function(slot);                                                                                \
    return (value)slot + 1;                                                                        \
  }

SITE(settled, caml_register_global_root)
SITE(stored_early, caml_register_global_root)
SITE(stored_late, caml_register_global_root)
SITE(stored_and_restored, caml_register_global_root)
SITE(stored_before_compaction, caml_register_global_root)
SITE(stored_after_compaction, caml_register_global_root)
SITE(stored_before_exit, caml_register_global_root)
SITE(in_workers, caml_register_global_root)
SITE(caml_lookalike, caml_register_generational_global_root)

STUB(twice, value v) {
  value *slot = new_slot(v);
  for (volatile int i = 0; i < 2; i++)
    caml_register_global_root(slot); /* the line of twice */
  return (value)slot + 1;
}

STUB(load, value handle) { return *slot_of(handle); }

STUB(store, value handle, value v) {
  *slot_of(handle) = v;
  return Val_unit;
}

STUB(release, value handle) {
  caml_remove_global_root(slot_of(handle));
  free(slot_of(handle));
  return Val_unit;
}

STUB(store_generational, value handle, value v) {
  caml_modify_generational_global_root(slot_of(handle), v);
  return Val_unit;
}

STUB(release_generational, value handle) {
  caml_remove_generational_global_root(slot_of(handle));
  free(slot_of(handle));
  return Val_unit;
}
