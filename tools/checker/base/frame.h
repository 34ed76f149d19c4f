/* What a thread is running, and the calls that it makes of the runtime. */
#ifndef CHECKER_BASE_FRAME_H
#define CHECKER_BASE_FRAME_H

#include "runtime/runtime.h"

enum { MOST_SCRATCH = 8 };

/* A callback keeps its caller's on the stack. */
struct frame {
  bool in_ocaml;
  bool is_programs;           /* the stub is not one of the runtime's own */
  bool is_muted;              /* under a callback from a stub whose frames are spared */
  bool has_poisoned;          /* in this call, at a time when errno was not EFAULT */
  bool has_caught;            /* a callback has raised in this call */
  bool calls_back_when_due;   /* its last collection point is a callback, and was due */
  bool maps_array;            /* within caml_alloc_array, which calls the program's function */
  uintptr_t finaliser;        /* the custom block's that is running, or 0 */
  uintptr_t finalisers_stack; /* its frames lie below it */
  uintptr_t stub, return_to;  /* 0 in C code that OCaml did not call */
  uintptr_t stack;            /* the stub's frames lie below it */
  uint64_t count;             /* of the stub's calls from that place in OCaml code */
  uint64_t examination;       /* a number of its own, once this call has been due; or else 0 */

  size_t scratch_count;
  struct scratch {
    uintptr_t inverted_start; /* or the search for leaks would find the block here */
    size_t size;
  } scratch[MOST_SCRATCH]; /* see rules/scratch.h */

  /* As they were when the stub was called. */
  struct caml__roots_block *local_roots;
  uintptr_t young_ptr;
  uint64_t epoch;
};
extern _Thread_local struct frame checker_frame;

enum effect {
  READS,      /* needs the lock, and no more */
  STORES,     /* writes fields by a barrier of its own */
  RAISES,     /* the program has no use for its values afterwards */
  ALLOCATES,  /* this and those below are collection points */
  RUNS_OCAML, /* a callback, or pending actions */
  RELEASES,
  ACQUIRES,
};

struct call;

/* A function of the runtime. Each mask has a bit for each argument. */
struct api_function {
  const char *name;
  enum effect effect;
  bool then_raises;
  bool takes_array;    /* of values, after their number */
  int mallocs_if_null; /* the number of an argument, or 0 */
  unsigned values;
  unsigned read_first, read_later; /* pointers that it follows before it allocates, and after */
  enum { ANY_VALUE, CLOSURE, EXCEPTION, CONSTRUCTOR, SIZE } first;
  void (*real)(void);
  value (*handler)(struct call *); /* if there is one, it makes the program's call */
};

enum { IN_REGISTERS = 6, MOST_ARGUMENTS = 32, KEPT_REGISTERS = 6 };

/* What a rule writes to the arguments and the registers takes effect. */
struct call {
  const struct api_function *function;
  uintptr_t return_address;
  uintptr_t stack; /* the caller's frames lie from here up */
  value *arguments;
  size_t argument_count;
  value *registers; /* the KEPT_REGISTERS that a call preserves */
  bool is_programs; /* made by the program's C code, and not by the runtime */
  bool is_due;      /* a collection point at which the costly rules were applied */
};

/* Where a stub returns to. */
extern const char checker_stub_returns[];

/* A stub that ends with a jump to a function is given as that function's caller. */
static inline uintptr_t checker_caller(uintptr_t return_address) {
  if (return_address == (uintptr_t)checker_stub_returns)
    return checker_frame.stub + 1;
  return return_address;
}

/* 0 if the thread is in none. */
static inline uintptr_t checker_running_stub(void) {
  if (checker_frame.in_ocaml)
    return 0;
  return checker_frame.stub;
}

/* Gives the call its number, unless it has one. */
void checker_examine(void);

/* Those of a stub that are on the stack start at its frame's `stack`. Other words may follow them
 * before this end, but no root. Needs the lock. */
value *checker_end_of_stack_arguments(void);

/* Whether it lies in this thread's own stack. A coroutine runs on another. */
bool checker_is_on_stack(uintptr_t address);

#endif
