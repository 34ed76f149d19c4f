#include "checker/rules/global_roots.h"

#include <pthread.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/rules/hidden_globals.h"
#include "checker/rules/lock.h"
#include "checker/rules/values.h"
#include "journal/live_roots.h"
#include "journal/lock.h"
#include "journal/runtime_roots.h"
#include "journal/table.h"

void runtime_caml_remove_global_root(value *),
    runtime_caml_remove_generational_global_root(value *),
    runtime_caml_modify_generational_global_root(value *, value);

/* In place of a generational root's value, while the collector or the runtime may change it. */
static const value UNKNOWN = 0x4c4e0b4c4e0b4c4f;

struct root {
  value *slot, seen; /* what the runtime was last told that a generational root holds */
  uintptr_t registered_at, registered_in;
  bool is_freed;
};

/* It guards all below, and no finaliser runs under it. The runtime calls free under it, and under a
 * lock of its own; a thread that is busy with either must not look at roots. */
static atomic_bool locked;
static _Thread_local bool is_busy;

static struct roots {
  struct root *items;
  size_t count, room;
  struct table by_slot;
} kinds[2];
static struct table sites_with_removals;

/* Includes every generational root whose value is young, or unknown since a minor collection. */
static value **young_slots;
static size_t young_count, young_room;

/* Findings that stand only if the root is not rightly removed before a collection can come. A
 * program may free a plain root and then remove it, or remove a root as both kinds. */
enum { MOST_SUSPICIONS = 16 };
static struct suspicion {
  const char *finding;
  value *slot;
  enum root_kind kind;
  pthread_t thread;
  struct place here, there;
} suspicions[MOST_SUSPICIONS];
static _Atomic size_t suspicion_count;

/* How many roots lie in each stretch of memory, or in one that shares its counter. free reads it
 * without the lock. */
enum { STRETCH = 256, COUNTERS = 1 << 20 };
static _Atomic uint32_t nearby[COUNTERS];
static _Atomic uint32_t *counter_of(uintptr_t address) {
  return &nearby[address / STRETCH % COUNTERS];
}

/* The roots that a thread has registered in its own stack, as far as they fit. */
enum { MOST_ON_STACK = 64 };
static _Thread_local struct {
  value *slots[MOST_ON_STACK];
  size_t count;
} stack;

static void lock(void) {
  tool_lock(&locked);
  is_busy = true;
}

static void unlock(void) {
  is_busy = false;
  tool_unlock(&locked);
}

/* After that of live_roots.c, so that a fork takes the two locks in the usual order. */
__attribute__((constructor(103))) static void follow_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

static enum root_kind other(enum root_kind kind) {
  return kind == PLAIN_ROOT ? GENERATIONAL_ROOT : PLAIN_ROOT;
}

static struct root *find(enum root_kind kind, const value *slot) {
  struct row *row = tool_find(&kinds[kind].by_slot, (uintptr_t)slot);
  return row != NULL ? &kinds[kind].items[row->watch] : NULL;
}

static void forget(enum root_kind kind, struct root *root) {
  struct roots *roots = &kinds[kind];
  tool_root_ends(kind, root->slot);
  --*counter_of((uintptr_t)root->slot);
  tool_erase(&roots->by_slot, tool_find(&roots->by_slot, (uintptr_t)root->slot));
  *root = roots->items[--roots->count];
  if (root != roots->items + roots->count)
    tool_find(&roots->by_slot, (uintptr_t)root->slot)->watch = (uint32_t)(root - roots->items);
}

static struct place registration_of(const struct root *root) {
  return checker_place(root->registered_at, root->registered_in, NULL);
}

static bool points(value v) { return Is_block(v) && v != 0; }

/* The runtime forgets a generational root that holds no pointer. */
static bool is_scanned(enum root_kind kind, const struct root *root) {
  return kind == PLAIN_ROOT || root->seen == UNKNOWN || points(root->seen);
}

static void really_remove(enum root_kind kind, value *slot) {
  (kind == PLAIN_ROOT ? runtime_caml_remove_global_root
                      : runtime_caml_remove_generational_global_root)(slot);
}

static void suspect(const char *finding, enum root_kind kind, const struct root *root,
                    const char *callee) {
  if (suspicion_count < MOST_SUSPICIONS)
    suspicions[suspicion_count++] = (struct suspicion){
        finding, root->slot, kind, pthread_self(), checker_here(callee), registration_of(root)};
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

/* ---- Assignments to generational roots ---- */

static void see(struct root *root) {
  root->seen = *root->slot;
  if (!rbx_lock_may_be_held() || !rbx_is_young(root->seen))
    return;
  young_slots = tool_with_room(young_slots, &young_room, young_count, sizeof *young_slots);
  young_slots[young_count++] = root->slot;
}

/* A root is reported for the first assignment that is noticed among those of its site. */
static void check_assignment(struct root *root, const char *callee) {
  static struct table reported;
  value now = *root->slot;
  if (now == root->seen || root->seen == UNKNOWN)
    return;
  if (points(now) || points(root->seen)) {
    if (tool_insert(&reported, root->registered_at) != NULL)
      checker_report("assigned", checker_here(callee), registration_of(root));
    *root->slot = root->seen;
    runtime_caml_modify_generational_global_root(root->slot, now);
  }
  see(root);
}

/* Each call goes on where the last one stopped. */
static void check_assignments(size_t most) {
  static size_t next;
  struct roots *roots = &kinds[GENERATIONAL_ROOT];
  for (size_t i = 0; i < most && i < roots->count; i++) {
    struct root *root = &roots->items[next++ % roots->count];
    if (root->seen == UNKNOWN && checker_is_alone())
      see(root);
    check_assignment(root, NULL);
  }
}

enum { ROOTS_AT_A_TIME = 256 };

/* At a stub's first returns, so that the finding can name the stub. */
void checker_check_some_assignments(void) {
  enum { CHECKED_RETURNS = 64 };
  if (kinds[GENERATIONAL_ROOT].count == 0 || !checker_is_alone() ||
      checker_count(OF_ASSIGNMENTS, checker_frame.stub, 0) > CHECKED_RETURNS)
    return;
  lock();
  check_assignments(ROOTS_AT_A_TIME);
  unlock();
}

static void before_minor_scan(void) {
  check_assignments(ROOTS_AT_A_TIME);
  size_t kept = 0;
  for (size_t i = 0; i < young_count; i++) {
    struct root *root = find(GENERATIONAL_ROOT, young_slots[i]);
    if (root == NULL || root->seen == UNKNOWN)
      continue;
    check_assignment(root, NULL);
    root->seen = UNKNOWN;
    young_slots[kept++] = root->slot;
  }
  young_count = kept;
}

void checker_scan_global_roots(const struct rbx_scan *scan) {
  checker_check_root_memory((uintptr_t)__builtin_frame_address(0));
  lock();
  convict(true);
  if (scan->kind == RBX_SCAN_MINOR)
    before_minor_scan();
  else if (checker_is_alone() || scan->kind == RBX_SCAN_MARK)
    check_assignments(SIZE_MAX);
  for (size_t i = 0; scan->kind == RBX_SCAN_OTHER && i < kinds[GENERATIONAL_ROOT].count; i++)
    if (points(kinds[GENERATIONAL_ROOT].items[i].seen))
      kinds[GENERATIONAL_ROOT].items[i].seen = UNKNOWN;
  unlock();
}

/* Another domain may have resumed, and given a root a young value. */
void checker_global_roots_were_promoted(void) {
  lock();
  size_t kept = 0;
  for (size_t i = 0; i < young_count; i++) {
    struct root *root = find(GENERATIONAL_ROOT, young_slots[i]);
    if (root != NULL && root->seen == UNKNOWN)
      root->seen = *root->slot;
    if (root != NULL && rbx_is_young(root->seen))
      young_slots[kept++] = root->slot;
  }
  young_count = kept;
  unlock();
}

/* ---- What other rules ask ---- */

bool checker_is_global_root(const value *slot) {
  if (*counter_of((uintptr_t)slot) == 0)
    return false;
  lock();
  bool is_root = find(PLAIN_ROOT, slot) != NULL || find(GENERATIONAL_ROOT, slot) != NULL;
  unlock();
  return is_root;
}

/* A generational root was checked when the runtime was told of its value, but could be 0 then.
 * OCaml 5 skips a local root that is 0, and follows a global one. */
static void check_value(enum root_kind kind, const struct root *root, const char *callee) {
  if (OCAML_VERSION_MAJOR >= 5 && *root->slot == 0)
    checker_report_damage("null_root", registration_of(root), checker_here(callee));
  else if (kind == PLAIN_ROOT)
    checker_check_root(root->slot, callee);
}

void checker_check_newest_global_roots(const char *callee) {
  if (!checker_is_alone())
    return;
  lock();
  for (enum root_kind kind = PLAIN_ROOT; kind <= GENERATIONAL_ROOT; kind++)
    for (size_t age = 1; age <= kinds[kind].count && age <= ROOTS_AT_A_TIME; age++)
      if (!checker_has_damage())
        check_value(kind, &kinds[kind].items[kinds[kind].count - age], callee);
  unlock();
}

void checker_visit_newest_global_roots(void (*visit)(value *slot, void *data), void *data) {
  enum { NEWEST = 8 };
  if (!checker_is_alone())
    return;
  lock();
  for (const struct roots *roots = kinds; roots <= &kinds[GENERATIONAL_ROOT]; roots++)
    for (size_t age = 1; age <= roots->count && age <= NEWEST; age++)
      visit(roots->items[roots->count - age].slot, data);
  unlock();
}

bool checker_get_global_root(size_t number, struct global_root *found) {
  lock();
  enum root_kind kind = PLAIN_ROOT;
  if (number >= kinds[PLAIN_ROOT].count) {
    number -= kinds[PLAIN_ROOT].count;
    kind = GENERATIONAL_ROOT;
  }
  bool exists = number < kinds[kind].count;
  if (exists) {
    const struct root *root = &kinds[kind].items[number];
    *found = (struct global_root){root->slot, kind, root->registered_at, root->registered_in,
                                  root->is_freed};
  }
  unlock();
  return exists;
}

bool checker_some_were_removed(const struct global_root *root) {
  lock();
  bool any = tool_find(&sites_with_removals, tool_mix(root->registered_at, root->registered_in));
  unlock();
  return any;
}

/* ---- The memory of roots ---- */

static bool note_freed(enum root_kind kind, value *slot) {
  struct root *root = find(kind, slot);
  if (root == NULL)
    return false;
  if (!is_scanned(kind, root)) {
    forget(kind, root);
    return false;
  }
  root->is_freed = true;
  suspect("freed", kind, root, NULL);
  return true;
}

bool checker_holds_root(void *block, size_t size) {
  bool holds = false;
  uintptr_t end = (uintptr_t)block + size;
  for (uintptr_t from = (uintptr_t)block, to; from < end && !is_busy; from = to) {
    to = (from | (STRETCH - 1)) + 1;
    if (*counter_of(from) == 0)
      continue;
    lock();
    for (value *slot = (value *)from; (uintptr_t)slot < to && (uintptr_t)slot < end; slot++)
      for (enum root_kind kind = PLAIN_ROOT; kind <= GENERATIONAL_ROOT; kind++)
        holds |= note_freed(kind, slot);
    unlock();
  }
  return holds;
}

/* Our own frames have overwritten the slot, and the runtime reads it to remove a generational root.
 */
static void check_returned(enum root_kind kind, value *slot) {
  struct root *root = find(kind, slot);
  if (root == NULL)
    return;
  if (kind == PLAIN_ROOT) {
    checker_report("returned", checker_here(NULL), registration_of(root));
    really_remove(kind, slot);
  } else if (is_scanned(kind, root)) {
    checker_stop("returned", checker_here(NULL), registration_of(root));
  }
  forget(kind, root);
}

void checker_check_root_memory(uintptr_t lowest_in_use) {
  if (suspicion_count == 0 && stack.count == 0)
    return;
  lock();
  convict(checker_is_alone());
  for (size_t i = stack.count; i-- > 0 && checker_is_on_stack(lowest_in_use);)
    if ((uintptr_t)stack.slots[i] < lowest_in_use) {
      check_returned(PLAIN_ROOT, stack.slots[i]);
      check_returned(GENERATIONAL_ROOT, stack.slots[i]);
      stack.slots[i] = stack.slots[--stack.count];
    }
  unlock();
}

static void note_if_on_stack(value *slot) {
  if (checker_is_on_stack((uintptr_t)slot) && stack.count < MOST_ON_STACK)
    stack.slots[stack.count++] = slot;
}

static void drop_from_stack(const value *slot) {
  for (size_t i = stack.count; i-- > 0;)
    if (stack.slots[i] == slot)
      stack.slots[i] = stack.slots[--stack.count];
}

/* ---- The five functions. OCaml 5 lets any thread register and remove roots. ---- */

#define RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

static void check_lock_of_ocaml4(const char *callee, uintptr_t return_address) {
  if (OCAML_VERSION_MAJOR < 5)
    checker_lacks_lock(callee, return_address);
}

/* To register a generational root again is a way to tell the runtime of an assignment. */
static void note_root(enum root_kind kind, value *slot, const char *callee,
                      uintptr_t return_address) {
  uintptr_t caller = checker_caller(return_address);
  if (checker_is_runtime(caller - 1))
    return;
  checker_reveal_global_roots();
  check_lock_of_ocaml4(callee, return_address);
  if (rbx_lock_may_be_held() && rbx_is_young((value)slot))
    checker_stop("movable", checker_here(callee), NOWHERE);
  if (kind == GENERATIONAL_ROOT)
    checker_check_root(slot, callee);
  note_if_on_stack(slot);
  lock();
  struct roots *roots = &kinds[kind];
  struct row *row = tool_insert(&roots->by_slot, (uintptr_t)slot);
  if (row != NULL) {
    roots->items = tool_with_room(roots->items, &roots->room, roots->count, sizeof(struct root));
    row->watch = (uint32_t)roots->count++;
    roots->items[row->watch] = (struct root){slot, UNKNOWN, caller, checker_running_stub(), false};
    ++*counter_of((uintptr_t)slot);
    tool_root_made(kind, slot, caller);
  }
  if (kind == GENERATIONAL_ROOT)
    see(find(kind, slot));
  unlock();
}

IN_FRONT_OF(caml_register_global_root, value *slot) {
  note_root(PLAIN_ROOT, slot, "caml_register_global_root", RETURN_ADDRESS);
  runtime_caml_register_global_root(slot);
}

IN_FRONT_OF(caml_register_generational_global_root, value *slot) {
  note_root(GENERATIONAL_ROOT, slot, "caml_register_generational_global_root", RETURN_ADDRESS);
  runtime_caml_register_generational_global_root(slot);
}

/* To remove a generational root reads it, so that does not pardon a free. */
static void remove_root(enum root_kind kind, value *slot, const char *callee,
                        uintptr_t return_address) {
  checker_reveal_global_roots();
  check_lock_of_ocaml4(callee, return_address);
  drop_from_stack(slot);
  lock();
  struct root *root = find(kind, slot);
  if (root != NULL && kind == GENERATIONAL_ROOT && rbx_lock_may_be_held())
    check_assignment(root, callee);
  if (kind == PLAIN_ROOT || root == NULL)
    pardon(kind, slot);
  if (root == NULL && (root = find(other(kind), slot)) != NULL) {
    kind = other(kind);
    suspect("other_kind", kind, root, callee);
  }
  if (root != NULL) {
    tool_insert(&sites_with_removals, tool_mix(root->registered_at, root->registered_in));
    forget(kind, root);
  }
  tool_unlock(&locked);
  really_remove(kind, slot);
  is_busy = false;
}

IN_FRONT_OF(caml_remove_global_root, value *slot) {
  remove_root(PLAIN_ROOT, slot, "caml_remove_global_root", RETURN_ADDRESS);
}

IN_FRONT_OF(caml_remove_generational_global_root, value *slot) {
  remove_root(GENERATIONAL_ROOT, slot, "caml_remove_generational_global_root", RETURN_ADDRESS);
}

IN_FRONT_OF(caml_modify_generational_global_root, value *slot, value v) {
  const char *callee = "caml_modify_generational_global_root";
  checker_lacks_lock(callee, RETURN_ADDRESS);
  checker_check_root(&v, callee);
  lock();
  struct root *root = find(GENERATIONAL_ROOT, slot), *plain = find(PLAIN_ROOT, slot);
  if (root == NULL && plain != NULL) {
    checker_report("modified_plain", checker_here(callee), registration_of(plain));
    *slot = v;
  } else {
    if (root != NULL)
      check_assignment(root, callee);
    runtime_caml_modify_generational_global_root(slot, v);
    if (root != NULL)
      see(root);
  }
  unlock();
  if (root == NULL && plain == NULL && points(v)) /* the runtime may now scan it */
    note_root(GENERATIONAL_ROOT, slot, callee, RETURN_ADDRESS);
}

#define DROPIN_IS(name, function)                                                                  \
  __typeof__(our_##function) our_boxroot_dropin_##name __attribute__((alias("our_" #function)))
DROPIN_IS(register, caml_register_global_root);
DROPIN_IS(register_generational, caml_register_generational_global_root);
DROPIN_IS(remove, caml_remove_global_root);
DROPIN_IS(remove_generational, caml_remove_generational_global_root);
DROPIN_IS(modify_generational, caml_modify_generational_global_root);
