#include "checker/rules/scratch.h"

#include "checker/base/frame.h"
#include "checker/base/heap.h"
#include "checker/base/registry.h"
#include "checker/rules/kept.h"

void checker_note_scratch(const void *block, size_t size) {
  if (block != NULL && checker_frame.scratch_count < MOST_SCRATCH)
    checker_frame.scratch[checker_frame.scratch_count++] =
        (struct scratch){~(uintptr_t)block, size};
}

void checker_forget_scratch(const void *block) {
  for (size_t i = checker_frame.scratch_count; i-- > 0;)
    if (checker_frame.scratch[i].inverted_start == ~(uintptr_t)block)
      checker_frame.scratch[i] = checker_frame.scratch[--checker_frame.scratch_count];
}

/* Another thread may have freed it. */
static bool starts_with_pointers(uintptr_t start, size_t size) {
  enum { MOST_WORDS = 256 };
  uintptr_t words[MOST_WORDS];
  size_t count = size < sizeof words ? size / sizeof *words : MOST_WORDS;
  if (count == 0 || !checker_read_words(start, words, count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (checker_may_move(words[i]) && !checker_is_global_root((const value *)start + i))
      return true;
  return false;
}

bool checker_scratch_escapes_poison(const struct place *place) {
  for (size_t i = 0; i < checker_frame.scratch_count; i++) {
    uintptr_t start = ~checker_frame.scratch[i].inverted_start;
    size_t size = checker_frame.scratch[i].size;
    size_t reached = checker_bytes_within_poison(start, place);
    if (reached < size && starts_with_pointers(start + reached, size - reached))
      return true;
  }
  return false;
}
