#include "checker/rules/unrooted.h"

#include <errno.h>

#include "checker/base/heap.h"
#include "checker/base/poison.h"
#include "checker/base/registry.h"
#include "checker/rules/local_roots.h"

enum { MOST_WORDS = 1 << 15, WORD_BITS = 64 };

/* The words of the stack that are looked at, and which of them are local roots. Callbacks of
 * callbacks each have one in turn, so it can be the domain's. */
static struct range {
  value *start, *end;
  uint64_t roots[MOST_WORDS / WORD_BITS];
} ranges[MOST_DOMAINS];

static void note_root(value *slot, void *data) {
  struct range *range = data;
  size_t i = (size_t)(slot - range->start);
  if (range->start <= slot && slot < range->end)
    range->roots[i / WORD_BITS] |= (uint64_t)1 << i % WORD_BITS;
}

static void poison(value *word, const struct place *place) {
  if (!checker_may_move((uintptr_t)*word) || checker_is_global_root(word))
    return;
  checker_poison(word, (uintptr_t)*word, KEPT_IN_FRAME, place);
}

static void poison_stack(value *start, const struct place *place) {
  struct range *range = &ranges[checker_domain()];
  range->start = start;
  if (checker_frame.stub != 0)
    range->end = checker_end_of_stack_arguments();
  else
    range->end = (value *)checker_top_of_frames();
  if (range->end <= start)
    return;
  if (range->end - start > MOST_WORDS)
    range->end = start + MOST_WORDS;
  size_t count = (size_t)(range->end - start);
  for (size_t i = 0; i <= (count - 1) / WORD_BITS; i++)
    range->roots[i] = 0;
  checker_visit_local_roots(note_root, range);
  for (size_t i = 0; i < count; i++)
    if (!(range->roots[i / WORD_BITS] >> i % WORD_BITS & 1))
      poison(&start[i], place);
}

/* A variadic function may have arguments on the stack. */
void checker_poison_frames(const struct call *call, const struct place *place) {
  checker_frame.has_poisoned = errno != EFAULT;
  for (size_t i = 0; i < KEPT_REGISTERS; i++)
    poison(&call->registers[i], place);
  for (size_t i = 0; i < call->argument_count; i++)
    if (call->function->read_later >> i & 1)
      poison(&call->arguments[i], place);
  if (checker_is_on_stack(call->stack))
    poison_stack((value *)call->stack + (call->argument_count - IN_REGISTERS), place);
}

void checker_restore_callers_frame(void) {
  const value *end = checker_end_of_stack_arguments();
  for (value *word = (value *)checker_frame.stack; word < end; word++)
    if (checker_is_poisoned((uintptr_t)*word))
      *word = (value)checker_flip((uintptr_t)*word);
}
