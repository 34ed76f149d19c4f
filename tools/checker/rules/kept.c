#include "checker/rules/kept.h"

#include "checker/base/heap.h"
#include "checker/base/memory.h"
#include "checker/base/poison.h"
#include "checker/base/registry.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/custom.h"
#include "checker/rules/local_roots.h"
#include "journal/session.h"

enum { NEWEST_BLOCKS = 128, FIRST_BYTES = 2048 };

void checker_look_for_scan_hook(void) {
  uintptr_t hook = (uintptr_t)caml_scan_roots_hook;
  if ((hook != 0 && !checker_is_runtime(hook)) || checker_has_local_roots_off_stack())
    tool_journal->remarks[REMARK_OWN_ROOTS] = true;
}

static bool may_poison(const struct place *place) {
  checker_look_for_scan_hook();
  return !tool_journal->remarks[REMARK_OWN_ROOTS] && !(place->spared & SPARES_MEMORY);
}

static void poison_range(uintptr_t start, uintptr_t end, const struct place *place) {
  for (value *word = (value *)((start + sizeof(value) - 1) & -sizeof(value));
       (uintptr_t)(word + 1) <= end; word++) {
    uintptr_t address = (uintptr_t) * (volatile value *)word;
    if (checker_may_move(address) && !checker_is_global_root(word))
      checker_poison(word, address, KEPT_IN_MEMORY, place);
  }
}

/* An old abstract block may be a weak array, and most of the runtime's custom blocks hold numbers.
 * What has known operations is a custom block for certain. */
static bool has_c_contents(value block, bool is_certain) {
  if (Tag_val(block) == Abstract_tag)
    return is_certain && rbx_is_young(block);
  return Tag_val(block) == Custom_tag && checker_are_known((uintptr_t)Field(block, 0));
}

static bool has_movable_word(value block) {
  for (size_t i = 0; i < checker_first_fields(block); i++)
    if (checker_may_move((uintptr_t)Field(block, i)))
      return true;
  return false;
}

void checker_poison_contents(const struct blocks *blocks, const struct place *place) {
  for (size_t i = 0; i < blocks->count && may_poison(place); i++) {
    value block = blocks->items[i];
    if (Tag_val(block) >= No_scan_tag && has_movable_word(block) &&
        has_c_contents(block, blocks->are_certain))
      poison_range((uintptr_t)block, (uintptr_t)&Field(block, checker_first_fields(block)), place);
  }
}

static void poison_block(uintptr_t start, size_t size, const void *place) {
  poison_range(start, start + (size < FIRST_BYTES ? size : FIRST_BYTES), place);
}

size_t checker_bytes_within_poison(uintptr_t block, const struct place *place) {
  bool is_guarded = checker_guarded_size((const void *)block) != 0;
  return is_guarded && checker_is_alone() && may_poison(place) ? FIRST_BYTES : 0;
}

static _Thread_local struct visit {
  const struct place *place;
  size_t most_bytes; /* of each stretch; what follows is most likely a buffer */
} variables;

static void poison_variables(uintptr_t start, uintptr_t end) {
  if (end - start > variables.most_bytes)
    end = start + variables.most_bytes;
  poison_range(start, end, variables.place);
}

/* Variables are poisoned whenever frames are, which keeps the differences of their pointers. */
void checker_poison_c_memory(enum extent extent, const struct place *place) {
  if (!may_poison(place))
    return;
  checker_visit_c_memory(extent == ALL_MEMORY ? SIZE_MAX : NEWEST_BLOCKS, poison_block, place);
  variables = (struct visit){place, extent == ALL_MEMORY ? 1 << 20 : 1 << 16};
  checker_visit_variables(poison_variables);
}
