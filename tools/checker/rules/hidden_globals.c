#include "checker/rules/hidden_globals.h"

#include "checker/base/heap.h"
#include "checker/base/poison.h"

enum { MOST_ROOTS = 32 };

static _Atomic unsigned thread_count;

/* Whoever takes a slot out reveals it. */
static value *_Atomic slots[MOST_ROOTS];
static _Atomic size_t slot_count;

void checker_note_ocaml_thread(void) {
  static _Thread_local bool is_counted;
  if (!is_counted)
    thread_count++;
  is_counted = true;
  checker_reveal_global_roots();
}

void checker_hide_global_root(value *slot, const struct place *place) {
  if (thread_count > 1 || slot_count == MOST_ROOTS || Is_long(*slot) ||
      !checker_may_move((uintptr_t)*slot))
    return;
  checker_poison(slot, (uintptr_t)*slot, KEPT_IN_FRAME, place);
  slots[slot_count++] = slot;
}

void checker_reveal_global_roots(void) {
  if (slot_count == 0)
    return;
  for (size_t i = 0; i < MOST_ROOTS; i++) {
    value *slot = atomic_exchange(&slots[i], NULL);
    if (slot != NULL && checker_is_poisoned((uintptr_t)*slot))
      *slot = (value)checker_flip((uintptr_t)*slot);
  }
  slot_count = 0;
}
