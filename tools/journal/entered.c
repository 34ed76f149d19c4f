/* Notes each C function that ran, for the coverage of stubs. OCaml code calls a [@@noalloc] stub
 * without the runtime, so the project's C is also compiled to call __fentry__ as a function starts.
 */
#include "journal/session.h"

#include <stddef.h>

#include "runtime/runtime.h"

/* __fentry__ comes before its caller has looked at its arguments, and may change no register. */
#define NO_FLOATS __attribute__((target("general-regs-only")))

enum { SLOTS = 2 * JOURNAL_ENTERED };

/* A set with linear probing. A forked child keeps it, so it notes only what is new. */
static uintptr_t noted[SLOTS];
static size_t noted_count;

NO_FLOATS __attribute__((always_inline)) static inline bool is_new(uintptr_t address) {
  for (size_t i = address * UINT64_C(0x9e3779b97f4a7c15) >> 32;; i++) {
    uintptr_t *slot = &noted[i % SLOTS], found = __atomic_load_n(slot, __ATOMIC_RELAXED);
    if (found == address)
      return false;
    if (found != 0)
      continue;
    if (__atomic_fetch_add(&noted_count, 1, __ATOMIC_RELAXED) >= JOURNAL_ENTERED) {
      tool_journal->remarks[REMARK_LOST_ENTRIES] = true;
      return false;
    }
    if (__sync_bool_compare_and_swap(slot, 0, address))
      return true;
  }
}

NO_FLOATS __attribute__((always_inline)) static inline bool note(uintptr_t address) {
  if (tool_journal == NULL || !is_new(address))
    return false;
  uint64_t number = tool_journal->entered_count++;
  if (number < JOURNAL_ENTERED)
    tool_journal->entered[number] = address;
  return true;
}

void tool_note_stub(uintptr_t stub) {
  if (note(stub))
    tool_file_address(stub); /* which notes its module */
}

_Thread_local struct tool_entries tool_entries;

NO_FLOATS __attribute__((no_caller_saved_registers)) void __fentry__(void);
NO_FLOATS __attribute__((no_caller_saved_registers)) void __fentry__(void) {
  uintptr_t function = (uintptr_t)__builtin_return_address(0) - 1;
  struct tool_entry *entry = &tool_entries.items[tool_entries.count++ % TOOL_ENTRIES];
  entry->function = function;
  entry->stack = (uintptr_t)__builtin_dwarf_cfa();
#if OCAML_VERSION_MAJOR >= 5
  const caml_domain_state *domain = Caml_state_opt;
#else
  const caml_domain_state *domain = Caml_state;
#endif
  entry->local_roots = domain != NULL ? domain->local_roots : NULL;
  if (note(function))
    tool_journal->has_run_own_c = true;
}
