/* The checker is linked into a program by `rootbench check`. docs/checking.md has the method.
 *
 *   x86_64.c       gets every call from OCaml to C, and the program's calls of the runtime
 *   stubs.c        follows each thread between OCaml and C, and checks those calls
 *   collect.c      forces collections, and closes the pages that they leave
 *   promoted.c     finds blocks that were filled as if they were still young
 *   global_roots.c, free.c, boxroots.c     check what their names say
 *   findings.c     finds the place, and writes to the journal
 *   ocaml4.c, ocaml5.c                     what differs between the runtimes
 *
 * The linker sends our own calls of a wrapped function to its wrapper too. */
#ifndef CHECKER_CHECKER_H
#define CHECKER_CHECKER_H

#include "journal/session.h"
#include "runtime/runtime.h"

/* ---- findings.c ---- */

struct place {
  struct journal_place in_journal;
  bool is_ignored;
  bool under_runtime; /* the runtime called the program's C code, as it calls a finaliser */
  bool under_ocaml;   /* OCaml code of the executable did, with nothing in between */
};

bool checker_is_runtime(uintptr_t address);
bool checker_is_ignored(uintptr_t address);

/* The first reads the stack, which takes microseconds. Either address of the second may be 0. */
struct place checker_here(const char *callee);
struct place checker_place(uintptr_t return_address, uintptr_t stub, const char *callee);

/* `kind` names a section of texts.ini. The second is for a fault that the program cannot survive.
 */
void checker_report(const char *kind, struct place here, struct place there);
_Noreturn void checker_stop(const char *kind, struct place here, struct place there);
#define NOWHERE ((struct place){0})

/* ---- stubs.c ---- */

enum { RECENT_BLOCKS = 8 };

/* What a thread is running. A callback keeps its caller's on the stack. */
struct frame {
  bool in_ocaml, is_muted;   /* muted: under a callback from a stub that is passed over */
  bool has_collected;        /* by force, in this stub */
  uintptr_t stub, return_to; /* 0 in C code that OCaml did not call */
  uintptr_t stack;           /* the stub's frames lie below it */
  struct caml__roots_block *local_roots; /* when the stub was called */
  /* The blocks that it allocated last. They are known only while `epoch` is checker_epoch. */
  struct recent_block {
    value block;
    uintptr_t allocated_at;
  } blocks[RECENT_BLOCKS];
  uint64_t block_count, epoch;
};
extern _Thread_local struct frame checker_frame;
extern _Atomic bool checker_ocaml_has_started;

/* A function of the runtime that needs the lock. Each mask has a bit for each argument. */
struct api_function {
  const char *name;
  enum { NEVER_COLLECTS, COLLECTS } effect;
  unsigned values;
  unsigned read_first; /* pointers that it has done with before it allocates */
  void (*real)(void);
};

enum { MOST_ARGUMENTS = 32 };

/* A call of one. The arguments that are values follow a forced collection. */
struct call {
  const struct api_function *function;
  uintptr_t return_address, stack;
  value *arguments;
  size_t argument_count;
};
#define THIS_CALL(function, arguments, count)                                                      \
  (&(struct call){(function), (uintptr_t)__builtin_return_address(0),                              \
                  (uintptr_t)__builtin_dwarf_cfa(), (arguments), (count)})

void checker_before_call(const struct call *);
void checker_stub_starts(uintptr_t stub, uintptr_t return_to, uintptr_t stack);
uintptr_t checker_stub_ends(void); /* gives `return_to` */

/* Reports the call if the thread is known not to hold the lock, and then says so. */
bool checker_lacks_lock(const char *callee, uintptr_t return_address);

/* A stub that ends with a jump to a function is given as that function's caller. */
uintptr_t checker_caller(uintptr_t return_address);

/* ---- collect.c ---- */

/* Goes up with each collection that may move or free a block. */
extern _Atomic uint64_t checker_epoch;

/* Needs the lock. Adds one to the key's count, and gives that; 0 while several domains run. */
uint64_t checker_count(uint64_t key);

/* The thread's last call that was made to collect. */
extern _Thread_local struct place checker_last_collected;

/* Puts our handler of SIGSEGV before any that the program has set since. */
void checker_catch_faults(void);

void checker_start_collecting(void);
void checker_may_collect(const struct call *);
void checker_after_stub(void);

/* Each stops the program if a collection has left the value behind, or if a system call has
 * failed on such an address. */
void checker_refuse_stale(value, const char *callee);
void checker_refuse_failed_system_call(void);

/* ---- promoted.c ---- */

void checker_check_recent_blocks(void);
void checker_follow_recent_blocks(void); /* just after a forced collection */

/* ---- global_roots.c and boxroots.c ---- */

/* Where a collection may come, and every frame below `stack` has returned. */
void checker_check_root_memory(uintptr_t stack);
void checker_check_some_assignments(void);

/* Whether the block must stay as it is, since it holds a root. */
bool checker_holds_root(void *block, size_t size);

void checker_scan(const struct rbx_scan *);
void checker_after_minor_collection(void);
void checker_scan_boxroots(const struct rbx_scan *);

/* The second takes an address for which the first holds, and stops if its root was deleted. */
bool checker_is_boxroot_page(uintptr_t address);
void checker_refuse_deleted_boxroot(uintptr_t address);

/* ---- x86_64.c ---- */

/* Where a stub returns to. */
extern const char checker_stub_returns[];

/* The new stack leads back to the old one for whoever unwinds it. */
void checker_call_on_stack(void (*function)(void *), void *argument, void *top);

/* ---- ocaml4.c and ocaml5.c ---- */

enum lock_note { LOCK_NEVER_HELD, LOCK_HELD, LOCK_RELEASED };
extern _Thread_local enum lock_note checker_lock_note;

/* Any thread: false only if it is known not to. */
bool checker_may_hold_lock(void);

bool checker_is_alone(void);          /* whether no other domain runs */
uintptr_t checker_ocaml_caller(void); /* in a stub: its return address in OCaml code */
struct caml_ref_table *checker_remembered_set(void);

/* Empties the minor heap, and does no other work of the collector. */
void checker_empty_minor_heap(void);

/* Has the minor heap, which is empty, go on below that address, with no work due until it is full.
 */
void checker_allocate_below(value *top);

/* Takes back any request for the collector's work, and says if there was one; and the reverse. */
bool checker_withdraw_requests(void);
void checker_request_collection(void);

/* They call this at the end of a domain's part in a minor collection. */
void checker_minor_collection_ends(caml_domain_state *);

#endif
