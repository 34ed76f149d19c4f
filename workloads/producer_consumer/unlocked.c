#include <caml/signals.h>
#include <stdlib.h>

#include "probe/checked.h"
#include "probe/outcome.h"

value delete_without_lock(value batch);

/* The array may move once the lock is released, so the handles are copied first. */
value delete_without_lock(value batch) {
  size_t count = Wosize_val(batch);
  boxroot *roots = malloc(count * sizeof(boxroot));
  if (!roots)
    outcome_fail("out of memory");
  for (size_t i = 0; i < count; i++)
    roots[i] = root_of_value(Field(batch, i));

  caml_enter_blocking_section();
  for (size_t i = 0; i < count; i++)
    boxroot_delete(roots[i]);
  free(roots);
  caml_leave_blocking_section();
  return Val_unit;
}
