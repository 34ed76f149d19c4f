#include "checker/rules/hidden_roots.h"

#include <pthread.h>

#include "checker/base/frame.h"
#include "checker/base/heap.h"
#include "checker/base/poison.h"
#include "checker/rules/local_roots.h"
#include "journal/lock.h"

enum { MOST_ROOTS = 48 };

/* `block` stands in the chain in place of the stub's own, which start at `head`. */
static _Thread_local struct hidden {
  struct caml__roots_block block, *head;
  uint64_t examination; /* 0 unless it does */
  bool is_whole;
  size_t count;
  value values[MOST_ROOTS], *slots[MOST_ROOTS], as_left[MOST_ROOTS];
} own;

/* Only one thread's slots are poisoned at a time. The lock guards them, and that thread's block. */
static atomic_bool locked;
static struct hidden *_Atomic poisoned;

static void lock(void) { tool_lock(&locked); }
static void unlock(void) { tool_unlock(&locked); }

__attribute__((constructor(103))) static void follow_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

/* A slot that the stub has assigned meanwhile keeps that. */
static void reveal(void) {
  struct hidden *hidden = poisoned;
  if (hidden == NULL)
    return;
  for (size_t i = 0; i < hidden->count; i++)
    if (*hidden->slots[i] == hidden->as_left[i])
      *hidden->slots[i] = hidden->values[i];
  hidden->block.next = hidden->head;
  poisoned = NULL;
}

static void add_root(value *slot, void *unused) {
  (void)unused;
  if (!checker_is_on_stack((uintptr_t)slot) || own.count == MOST_ROOTS)
    own.is_whole = false;
  else if (Is_block(*slot) && *slot != 0)
    own.slots[own.count++] = slot;
}

void checker_hide_local_roots(const struct place *place) {
  if (own.examination != 0 || Caml_state->local_roots == &own.block)
    return;
  own.count = 0;
  own.is_whole = true;
  checker_visit_local_roots(add_root, NULL);
  if (own.count == 0 || !own.is_whole)
    return;
  lock();
  reveal();
  for (size_t i = 0; i < own.count; i++)
    own.values[i] = *own.slots[i];
  for (size_t i = 0; i < own.count; i++) {
    if (checker_may_move((uintptr_t)*own.slots[i]))
      checker_poison(own.slots[i], (uintptr_t)own.values[i], KEPT_IN_FRAME, place);
    own.as_left[i] = *own.slots[i];
  }
  own.examination = checker_frame.examination;
  own.head = Caml_state->local_roots;
  own.block = (struct caml__roots_block){.next = checker_frame.local_roots,
                                         .ntables = 1,
                                         .nitems = (intnat)own.count,
                                         .tables = {own.values}};
  Caml_state->local_roots = &own.block;
  poisoned = &own;
  unlock();
}

/* A signal's handler may run other stubs while the lock is being released. */
static bool is_this_calls(void) {
  return own.examination != 0 && own.examination == checker_frame.examination;
}

/* A CAMLparam0 without the lock may have kept the block's address, so it is left fit for use. */
void checker_restore_local_roots(void) {
  if (!is_this_calls())
    return;
  lock();
  if (poisoned == &own)
    reveal();
  unlock();
  own.examination = 0;
  own.block.nitems = 0;
  if (Caml_state->local_roots == &own.block)
    Caml_state->local_roots = own.head;
}

void checker_drop_hidden_roots(void) {
  if (!is_this_calls())
    return;
  checker_restore_local_roots();
  Caml_state->local_roots = checker_frame.local_roots;
}

void checker_reveal_other_threads_roots(void) {
  if (poisoned == NULL)
    return;
  lock();
  reveal();
  unlock();
}
