/* The profiler, or the checker, is part of a program's runtime, in front of the functions that make
 * and scan roots. This is what both can ask about the program, and their way to the journal. Any
 * thread may call these functions. They take addresses in memory. */
#ifndef JOURNAL_SESSION_H
#define JOURNAL_SESSION_H

#include "journal/journal.h"

/* Starts the definition of the function that gets the calls of `name`, now __real_<name>. */
#define WRAP(result, name, ...)                                                                    \
  result __real_##name(__VA_ARGS__);                                                               \
  result __wrap_##name(__VA_ARGS__);                                                               \
  result __wrap_##name(__VA_ARGS__)

/* ---- session.c ---- */

/* This process's. It is mapped before the executable's constructors run, but after those of its
 * shared libraries. */
extern struct journal *tool_journal;

/* Writes the path of a file in the journals' folder, and returns it. */
char *tool_path(char path[JOURNAL_PATH], const char *name);

_Noreturn void tool_give_up(const char *reason);

/* ---- modules.c ---- */

/* Enters the modules that are new in the journal. */
void tool_note_modules(void);

/* The address as the journal has it; 0 unless it is in the code of a module that is followed. */
uint64_t tool_file_address(uintptr_t address);

/* Whether it is in the code of the runtime or of its threads library. */
bool tool_is_runtime(uintptr_t address);

/* ---- symbols.c ---- */

/* Of the function that holds it, as the symbol table has that; "" if it is not known. */
const char *tool_function_name(uintptr_t address);

/* ---- suppressions.c ---- */

/* Whether the user wants no findings of this kind in that function. The driver drops those itself,
 * and knows inlined functions too, so this is only for avoiding a fault that stops the program. */
bool tool_suppresses(const char *kind, uintptr_t address);

/* ---- entered.c ---- */

/* Notes that a stub ran. It takes a few instructions. */
void tool_note_stub(uintptr_t stub);

/* A ring of the last functions of the project that this thread has entered. */
enum { TOOL_ENTRIES = 16 };
extern _Thread_local struct tool_entries {
  uint64_t count;
  struct tool_entry {
    uintptr_t function, stack; /* its frame lies below that */
    const void *local_roots;   /* the head of their chain then */
  } items[TOOL_ENTRIES];
} tool_entries;

#endif
