/* The profiler, or the checker, is linked into a program, in front of the functions that make and
 * scan roots. This is their way to the journal. */
#ifndef JOURNAL_SESSION_H
#define JOURNAL_SESSION_H

#include "journal/journal.h"

/* Starts the definition of the function that gets the calls of `name`, now __real_<name>. */
#define WRAP(result, name, ...)                                                                    \
  result __real_##name(__VA_ARGS__);                                                               \
  result __wrap_##name(__VA_ARGS__);                                                               \
  result __wrap_##name(__VA_ARGS__)

/* Mapped before the program's constructors run. */
extern struct journal *tool_journal;

/* The address as the journal has it; 0 unless it is in the executable's code. */
uint64_t tool_file_address(uintptr_t address);

/* The entry among the journal's functions that holds such an address, or NULL. */
const struct journal_function *profiler_function_at(uint64_t file_address);

_Noreturn void tool_give_up(const char *reason);

#endif
