/* Finds the places of a fault, and writes it to the journal. */
#ifndef CHECKER_BASE_FINDINGS_H
#define CHECKER_BASE_FINDINGS_H

#include "journal/journal.h"
#include "runtime/runtime.h"

/* A fault of these sorts may change what the program does. So where the user has suppressed it, it
 * is not provoked. */
enum spared { SPARES_FRAMES = 1, SPARES_UNLOCKED = 2, SPARES_MEMORY = 4, SPARES_FREED = 8 };

struct place {
  struct journal_place in_journal;
  unsigned spared;
  bool under_ocaml; /* OCaml code called the program's C code, with nothing in between */
  bool in_signal_handler;
  bool under_runtime;        /* the runtime called it, as it calls a finaliser */
  uintptr_t runtimes_callee; /* the function that it called, if that is known */
};
#define NOWHERE ((struct place){0})

bool checker_is_runtime(uintptr_t address);
unsigned checker_spared_in(uintptr_t function);

/* The first reads the stack, which takes microseconds. Either address of the second may be 0. */
struct place checker_here(const char *callee);
struct place checker_place(uintptr_t return_address, uintptr_t stub, const char *callee);

/* Either may call malloc meanwhile. */
extern _Thread_local bool checker_is_reading_stack;

/* The top of the frames that can be unwound from here. */
uintptr_t checker_top_of_frames(void);

/* The thread's last collection point that was due. */
extern _Thread_local struct place checker_last_point;

/* `kind` names a section of texts.ini. The program goes on after the first three, but after the
 * third its heap is not fit for a forced collection. */
void checker_report(const char *kind, struct place here, struct place there);
void checker_report_with_origin(const char *kind, struct place here, struct place there,
                                struct place origin);
void checker_report_damage(const char *kind, struct place here, struct place there);
_Noreturn void checker_stop(const char *kind, struct place here, struct place there);

bool checker_has_findings(void);
bool checker_has_damage(void);

#endif
