#include "checker/rules/custom.h"

#include <link.h>
#include <pthread.h>
#include <sys/mman.h>

#include "checker/base/assembly.h"
#include "checker/base/runtime.h"
#include "journal/lock.h"
#include "journal/table.h"

#define MOST_FINALISERS 1024
#define TEXT(number) #number
#define TEXT_OF(number) TEXT(number)
enum { THUNK_SIZE = 16 };

/* It guards all below. An item of `finalisers` is written once, before its thunk is handed out. */
static atomic_bool locked;
static finaliser_function finalisers[MOST_FINALISERS];
static size_t finaliser_count;
static struct table other_functions, known_operations; /* `site`: whether they finalise */

static void lock(void) { tool_lock(&locked); }
static void unlock(void) { tool_unlock(&locked); }

__attribute__((constructor(103))) static void follow_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

/* A finaliser that ends with a jump leaves no frame to find. So each is replaced by a thunk, which
 * passes on its number. The block is then marked as finalised, for leaks.c. */
extern const char checker_thunks[];
ASSEMBLY("checker_thunks",
         ".set number, 0\n .rept " TEXT_OF(
             MOST_FINALISERS) "\n"
                              "movl $number, %esi\n jmp run_finaliser\n .balign 16\n"
                              ".set number, number + 1\n .endr\n");

__attribute__((used)) static void run_finaliser(value block, unsigned number) {
  if (!checker_is_runtime((uintptr_t)__builtin_return_address(0))) {
    finalisers[number](block);
    return;
  }
  struct caml__roots_block *local_roots = Caml_state->local_roots;
  checker_frame.finaliser = (uintptr_t)finalisers[number];
  checker_frame.finalisers_stack = (uintptr_t)__builtin_dwarf_cfa();
  finalisers[number](block);
  if (Caml_state->local_roots != local_roots) {
    checker_report("no_return", checker_place(0, checker_frame.finaliser, NULL), NOWHERE);
    Caml_state->local_roots = local_roots;
  }
  checker_frame.finaliser = 0;
  Field(block, 0) = 0;
}

static bool is_thunk(finaliser_function function) {
  return (uintptr_t)function - (uintptr_t)checker_thunks < MOST_FINALISERS * THUNK_SIZE;
}

static finaliser_function thunk_for(finaliser_function finaliser) {
  if (finaliser == NULL || is_thunk(finaliser) || checker_is_runtime((uintptr_t)finaliser))
    return finaliser;
  size_t number = 0;
  while (number < finaliser_count && finalisers[number] != finaliser)
    number++;
  if (number == MOST_FINALISERS)
    return finaliser;
  if (number == finaliser_count)
    finalisers[finaliser_count++] = finaliser;
  return (finaliser_function)(checker_thunks + number * THUNK_SIZE);
}

finaliser_function checker_follow_finaliser(finaliser_function finaliser) {
  lock();
  finaliser_function thunk = thunk_for(finaliser);
  unlock();
  return thunk;
}

/* Constant operations lie where the loader has forbidden writing. Gives -1 if that must stay so. */
static int allow_writing(struct dl_phdr_info *object, size_t size, void *word) {
  (void)size;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++) {
    if (part->p_type != PT_LOAD ||
        (uintptr_t)word - (object->dlpi_addr + part->p_vaddr) >= part->p_memsz)
      continue;
    void *page = (void *)((uintptr_t)word & -(uintptr_t)PAGE);
    if (part->p_flags & PF_X || mprotect(page, PAGE, PROT_READ | PROT_WRITE) != 0)
      return -1;
    return 1;
  }
  return 0;
}

void checker_follow_operations(struct custom_operations *operations) {
  enum { REMEMBERED = 61 };
  static const void *_Atomic followed[REMEMBERED];
  if (followed[(uintptr_t)operations % REMEMBERED] == operations)
    return;
  followed[(uintptr_t)operations % REMEMBERED] = operations;
  bool can_write = operations->finalize != NULL && !is_thunk(operations->finalize) &&
                   dl_iterate_phdr(allow_writing, &operations->finalize) >= 0;
  uintptr_t others[] = {(uintptr_t)operations->compare, (uintptr_t)operations->compare_ext,
                        (uintptr_t)operations->hash, (uintptr_t)operations->serialize,
                        (uintptr_t)operations->deserialize};
  lock();
  for (size_t i = 0; i < sizeof others / sizeof *others; i++)
    if (others[i] != 0)
      tool_insert(&other_functions, others[i]);
  if (can_write)
    operations->finalize = thunk_for(operations->finalize);
  tool_insert(&known_operations, (uintptr_t)operations);
  tool_find(&known_operations, (uintptr_t)operations)->site = is_thunk(operations->finalize);
  unlock();
}

/* The collector is at work, so nothing but the lock can be made good. */
void checker_refuse_in_finaliser(const struct call *call) {
  struct place here = checker_here(call->function->name);
  if (call->function->effect == RELEASES)
    checker_report("in_finaliser", here, NOWHERE);
  else if (call->function->effect != ACQUIRES)
    checker_stop("in_finaliser", here, NOWHERE);
}

bool checker_refuse_in_operation(const struct place *here) {
  lock();
  bool is_operation =
      here->runtimes_callee != 0 && tool_find(&other_functions, here->runtimes_callee) != NULL;
  unlock();
  if (is_operation)
    checker_report("in_operation", *here, NOWHERE);
  return is_operation;
}

static bool are_known(uintptr_t operations, bool must_finalise) {
  extern const char bigarray_operations[] __asm__("caml_ba_ops");
  if (operations == (uintptr_t)bigarray_operations)
    return true;
  lock();
  const struct row *row = operations != 0 ? tool_find(&known_operations, operations) : NULL;
  bool answer = row != NULL && (row->site || !must_finalise);
  unlock();
  return answer;
}

bool checker_are_known(uintptr_t operations) { return are_known(operations, false); }
bool checker_are_finalising(uintptr_t operations) { return are_known(operations, true); }
