#include "checker/rules/abandoned.h"

#include <errno.h>

#include "checker/base/frame.h"
#include "checker/base/memory.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/rules/c_memory.h"
#include "journal/session.h"

enum { MOST_ABANDONED = 256 };

/* Only a domain that runs alone writes these. The suspects are those of one exception. */
static struct abandoned {
  struct c_block block;
  struct place raised, allocated;
} abandoned[MOST_ABANDONED], suspects[MOST_SCRATCH];
static size_t abandoned_count, suspect_count;

static bool lies_in(const struct c_block *block, uintptr_t address) {
  return address - block->start <= block->size;
}

/* An address may be kept as an OCaml integer. */
static void acquit(uintptr_t word, uintptr_t where) {
  for (size_t i = suspect_count; i-- > 0;) {
    const struct c_block *block = &suspects[i].block;
    if ((lies_in(block, word) || lies_in(block, word >> 1)) && !lies_in(block, where))
      suspects[i] = suspects[--suspect_count];
  }
}

/* The search takes as long as the memory is large, so each call of malloc gets only a few. */
static void list_suspects(void) {
  suspect_count = 0;
  for (size_t i = 0; i < checker_frame.scratch_count; i++) {
    struct abandoned *next = &suspects[suspect_count];
    if (!checker_find_c_block(~checker_frame.scratch[i].inverted_start, &next->block) ||
        next->block.was_held)
      continue;
    next->allocated = checker_origin_of(&next->block);
    uint64_t count =
        checker_count(OF_RAISE, checker_frame.stub, next->allocated.in_journal.calls[0]);
    if (count <= FIRST_TIMES && checker_can_afford(count))
      suspect_count++;
  }
}

/* The search calls malloc, which must not be taken for the stub's. */
static void search(void) {
  struct place raised = checker_here(NULL);
  checker_frame.in_ocaml = true;
  bool is_whole = checker_visit_all_words(checker_frame.stack, acquit);
  checker_frame.in_ocaml = false;
  if (!is_whole && suspect_count > 0)
    tool_journal->remarks[REMARK_LEAKS_UNKNOWN] = true;
  for (size_t i = 0; is_whole && i < suspect_count && abandoned_count < MOST_ABANDONED; i++) {
    suspects[i].raised = raised;
    abandoned[abandoned_count++] = suspects[i];
  }
}

void checker_note_abandoned(void) {
  if (checker_frame.scratch_count == 0 || !checker_is_alone())
    return;
  int error = errno;
  int64_t start = checker_now();
  list_suspects();
  if (suspect_count > 0)
    search();
  checker_charge(start);
  errno = error;
}

void checker_report_abandoned(void) {
  for (const struct abandoned *next = abandoned; next < abandoned + abandoned_count; next++) {
    struct c_block now;
    if (checker_find_c_block(next->block.start, &now) && now.birth == next->block.birth)
      checker_report("abandoned", next->raised, next->allocated);
  }
}
