/* What the checker needs of OCaml's internals, from ocaml4.c or ocaml5.c. Unless it says otherwise,
 * a function needs the runtime lock. */
#ifndef CHECKER_BASE_RUNTIME_H
#define CHECKER_BASE_RUNTIME_H

#include <stdatomic.h>

#include "runtime/runtime.h"

enum {
  PAGE = 4096,
  MOST_DOMAINS = 128, /* the calls of any later one are never due */
};

/* The first goes up with each minor collection and major cycle, the second with each
 * compaction. */
extern _Atomic uint64_t checker_epoch, checker_compactions;

/* By the calls of this thread that were seen. */
enum lock_note { LOCK_NEVER_HELD, LOCK_HELD, LOCK_RELEASED };
extern _Thread_local enum lock_note checker_lock_note;

/* Any thread. The first is false only if it is known not to. The last says whether the runtime
 * would fail a thread that it does not know. */
bool checker_may_hold_lock(void);
bool checker_surely_holds_lock(void);
bool checker_threads_must_register(void);

static inline int checker_domain(void) {
#if OCAML_VERSION_MAJOR >= 5
  return Caml_state->id;
#else
  return 0;
#endif
}

bool checker_is_alone(void);          /* whether no other domain runs */
uintptr_t checker_ocaml_caller(void); /* in a stub: its return address in OCaml code */

/* In a stub whose frames lie below `stack`: an address past its arguments on the stack. Between the
 * two there is no root, but there may be words that OCaml code will read again. */
uintptr_t checker_end_of_arguments(uintptr_t stack);

/* Any thread. The second tells the first that malloc has a block back. */
bool checker_is_in_major_heap(uintptr_t address);
void checker_memory_was_freed(void *block, size_t size);

/* False if the program has turned compaction off, as it may in order to pin old values. */
bool checker_old_values_may_move(void);

bool checker_is_remembered(const value *field);

/* The first does no other work of the collector. The second finalises whatever is dead. */
void checker_empty_minor_heap(void);
void checker_collect_major_heap(void);

/* Has the minor heap, which is empty, go on below `top`, with no work due until it is full. */
void checker_allocate_below(value *top);

/* Takes so many words from the minor heap, uncounted. NULL if the collector would have to run. */
value *checker_take_young_words(size_t count);

/* Takes back any request for the collector's work, and says if there was one; and the reverse. */
bool checker_withdraw_requests(void);
void checker_request_collection(void);

/* Has OCaml code call the runtime at its next allocation or poll. */
void checker_interrupt_ocaml(void);

/* While no other domain runs. The second visits the values that Gc.finalise was given. */
void checker_visit_roots(void (*visit)(value));
void checker_visit_finalisable(void (*visit)(value));

#endif
