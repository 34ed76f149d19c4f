/* The deletes that OCaml code cannot make, for table.ml. */
#include <caml/custom.h>
#include <caml/signals.h>
#include <stdlib.h>

#include "probe/checked.h"
#include "probe/outcome.h"

value delete_without_lock(value table, value first, value count);
value custom_owner(value root);

/* The table may move once the lock is released, so the handles are copied first. */
value delete_without_lock(value table, value first, value count) {
  size_t length = Long_val(count);
  boxroot *roots = malloc(length * sizeof(boxroot));
  if (!roots)
    outcome_fail("out of memory");
  for (size_t i = 0; i < length; i++)
    roots[i] = root_of_value(Field(table, Long_val(first) + i));

  caml_enter_blocking_section();
  for (size_t i = 0; i < length; i++)
    boxroot_delete(roots[i]);
  free(roots);
  caml_leave_blocking_section();
  return Val_unit;
}

static void finalise(value owner) { boxroot_delete(*(boxroot *)Data_custom_val(owner)); }

value custom_owner(value root) {
  static struct custom_operations operations = {.identifier = "patterns.owner",
                                                .finalize = finalise};
  value owner = caml_alloc_custom(&operations, sizeof(boxroot), 0, 1);
  *(boxroot *)Data_custom_val(owner) = root_of_value(root);
  return owner;
}
