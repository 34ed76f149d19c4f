#include "checker/rules/removals.h"

#include <pthread.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"

/* The findings that a removal may yet take back. */
enum { MOST_SUSPICIONS = 16 };
static struct suspicion {
  const char *finding;
  value *slot;
  enum root_kind kind;
  pthread_t thread;
  struct place here, there;
} suspicions[MOST_SUSPICIONS];
static _Atomic size_t suspicion_count;

/* The roots that a thread has registered in its own stack, as far as they fit. */
enum { MOST_ON_STACK = 64 };
static _Thread_local struct {
  value *slots[MOST_ON_STACK];
  size_t count;
} stack;

static void suspect(const char *finding, const struct global_root *root, const char *callee) {
  if (suspicion_count < MOST_SUSPICIONS)
    suspicions[suspicion_count++] = (struct suspicion){.finding = finding,
                                                       .slot = root->slot,
                                                       .kind = root->kind,
                                                       .thread = pthread_self(),
                                                       .here = checker_here(callee),
                                                       .there = checker_registration_of(root)};
}

static void pardon(enum root_kind kind, const value *slot) {
  for (size_t i = suspicion_count; i-- > 0;)
    if (suspicions[i].slot == slot && suspicions[i].kind == kind)
      suspicions[i] = suspicions[--suspicion_count];
}

/* Another domain's stub holds every collection off, so only a collection convicts that. */
static void convict(bool of_all_threads) {
  for (size_t i = suspicion_count; i-- > 0;)
    if (of_all_threads || pthread_equal(suspicions[i].thread, pthread_self())) {
      checker_report(suspicions[i].finding, suspicions[i].here, suspicions[i].there);
      suspicions[i] = suspicions[--suspicion_count];
    }
}

void checker_note_if_on_stack(value *slot) {
  if (checker_is_on_stack((uintptr_t)slot) && stack.count < MOST_ON_STACK)
    stack.slots[stack.count++] = slot;
}

static void drop_from_stack(const value *slot) {
  for (size_t i = stack.count; i-- > 0;)
    if (stack.slots[i] == slot)
      stack.slots[i] = stack.slots[--stack.count];
}

/* To remove a generational root reads it, so that does not pardon a free. */
enum root_kind checker_check_removal(enum root_kind kind, const value *slot, const char *callee) {
  drop_from_stack(slot);
  struct global_root *root = checker_find_root(kind, slot);
  if (kind == PLAIN_ROOT || root == NULL)
    pardon(kind, slot);
  if (root == NULL) {
    root = checker_find_root(kind == PLAIN_ROOT ? GENERATIONAL_ROOT : PLAIN_ROOT, slot);
    if (root == NULL)
      return kind;
    suspect("other_kind", root, callee);
    kind = root->kind;
  }
  checker_note_removal(root);
  checker_forget_root(root);
  return kind;
}

/* The runtime forgets a generational root that holds no pointer. */
static bool is_scanned(const struct global_root *root) {
  return root->kind == PLAIN_ROOT || root->seen == UNKNOWN_VALUE || checker_points(root->seen);
}

static bool note_freed(enum root_kind kind, value *slot) {
  struct global_root *root = checker_find_root(kind, slot);
  if (root == NULL)
    return false;
  if (!is_scanned(root)) {
    checker_forget_root(root);
    return false;
  }
  root->is_freed = true;
  suspect("freed", root, NULL);
  return true;
}

bool checker_holds_root(void *block, size_t size) {
  if (checker_is_busy_with_roots())
    return false;
  bool holds = false;
  uintptr_t end = (uintptr_t)block + size;
  for (uintptr_t from = (uintptr_t)block, to; from < end; from = to) {
    to = (from | (ROOT_STRETCH - 1)) + 1;
    if (!checker_may_have_roots_near(from))
      continue;
    checker_lock_registry();
    for (value *slot = (value *)from; (uintptr_t)slot < to && (uintptr_t)slot < end; slot++)
      for (enum root_kind kind = PLAIN_ROOT; kind <= GENERATIONAL_ROOT; kind++)
        holds |= note_freed(kind, slot);
    checker_unlock_registry();
  }
  return holds;
}

/* Our own frames have overwritten the slot, and the runtime reads it to remove a generational root.
 */
static void check_returned(enum root_kind kind, value *slot) {
  struct global_root *root = checker_find_root(kind, slot);
  if (root == NULL)
    return;
  if (kind == PLAIN_ROOT) {
    checker_report("returned", checker_here(NULL), checker_registration_of(root));
    checker_remove_from_runtime(kind, slot);
  } else if (is_scanned(root)) {
    checker_stop("returned", checker_here(NULL), checker_registration_of(root));
  }
  checker_forget_root(root);
}

void checker_check_root_memory(uintptr_t lowest_in_use) {
  if (suspicion_count == 0 && stack.count == 0)
    return;
  checker_lock_registry();
  convict(checker_is_alone());
  for (size_t i = stack.count; i-- > 0 && checker_is_on_stack(lowest_in_use);)
    if ((uintptr_t)stack.slots[i] < lowest_in_use) {
      check_returned(PLAIN_ROOT, stack.slots[i]);
      check_returned(GENERATIONAL_ROOT, stack.slots[i]);
      stack.slots[i] = stack.slots[--stack.count];
    }
  checker_unlock_registry();
}

void checker_check_root_memory_before_scan(void) {
  checker_check_root_memory((uintptr_t)__builtin_frame_address(0));
  checker_lock_registry();
  convict(true);
  checker_unlock_registry();
}
