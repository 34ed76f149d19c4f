#include "checker/rules/local_roots.h"

#include "checker/base/runtime.h"
#include "journal/session.h"

enum { MOST_TABLES = 5, NEWEST_BLOCKS = 8, NOTES = 4 };

static atomic_bool has_roots_off_stack;

/* A ring of the calls that were made with some block at the head of the chain. */
static _Thread_local struct note {
  const struct caml__roots_block *head;
  uint64_t examination;
  struct place place;
} notes[NOTES];
static _Thread_local size_t note_count;

static bool is_stubs(const struct caml__roots_block *block) {
  return block != NULL && block != checker_frame.local_roots;
}

void checker_visit_local_roots(void (*visit)(value *slot, void *data), void *data) {
  for (struct caml__roots_block *block = Caml_state->local_roots; is_stubs(block);
       block = block->next)
    for (intnat i = 0; i < block->ntables; i++)
      for (intnat j = 0; j < block->nitems; j++)
        visit(&block->tables[i][j], data);
}

bool checker_has_local_roots_off_stack(void) { return has_roots_off_stack; }

void checker_note_local_roots(const struct place *place) {
  const struct caml__roots_block *head = Caml_state->local_roots;
  if (notes[note_count % NOTES].head != head)
    note_count++;
  notes[note_count % NOTES] = (struct note){head, checker_frame.examination, *place};
}

/* A function that was entered since then found the block at the head, or is deeper in the stack. */
static struct place last_to_register(const struct caml__roots_block *block) {
  for (uint64_t age = 1; age <= TOOL_ENTRIES; age++) {
    const struct tool_entry *entry = &tool_entries.items[(tool_entries.count - age) % TOOL_ENTRIES];
    if (entry->local_roots != block && entry->stack > (uintptr_t)block)
      return checker_place(0, entry->function, NULL);
  }
  return NOWHERE;
}

static struct place owner_of(const struct caml__roots_block *block) {
  for (size_t age = 0; age < NOTES; age++) {
    const struct note *note = &notes[(note_count - age) % NOTES];
    if (note->head == block && note->examination == checker_frame.examination)
      return note->place;
  }
  return last_to_register(block);
}

/* Its frame lies below the caller's, or another function's has taken its place. */
static bool has_returned(const struct caml__roots_block *block, const struct call *call) {
  if (!checker_is_on_stack((uintptr_t)block) || !checker_is_on_stack(call->stack))
    return false;
  return (uintptr_t)block < call->stack || block->next == block || block->ntables < 1 ||
         block->ntables > MOST_TABLES || block->nitems < 0;
}

/* The older ones have been seen at earlier calls. The stub's own CAMLreturn would hide the fault.
 */
void checker_check_local_roots(const struct call *call) {
  const struct caml__roots_block *block = Caml_state->local_roots;
  for (size_t i = 0; i < NEWEST_BLOCKS && is_stubs(block); i++, block = block->next) {
    if (has_returned(block, call))
      checker_stop("no_return_in_callee", checker_here(call->function->name), owner_of(block));
    for (intnat j = 0; j < block->ntables && block->nitems > 0; j++)
      if (!checker_is_on_stack((uintptr_t)block->tables[j]) && !has_roots_off_stack)
        has_roots_off_stack = true;
  }
}

void checker_check_return_of_stub(void) {
  if (Caml_state->local_roots == checker_frame.local_roots)
    return;
  checker_report_with_origin("no_return", checker_place(0, checker_frame.stub, NULL),
                             checker_place(checker_ocaml_caller(), 0, NULL),
                             owner_of(Caml_state->local_roots));
  Caml_state->local_roots = checker_frame.local_roots;
}
