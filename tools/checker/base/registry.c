#include "checker/base/registry.h"

#include <pthread.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "journal/live_roots.h"
#include "journal/lock.h"
#include "journal/table.h"

void runtime_caml_remove_global_root(value *),
    runtime_caml_remove_generational_global_root(value *);

static atomic_bool locked;
static _Thread_local bool is_busy;

static struct roots {
  struct global_root *items;
  size_t count, room;
  struct table by_slot;
} kinds[2];
static struct table sites_with_removals;

/* How many roots lie in each stretch of memory, or in one that shares its counter. */
enum { COUNTERS = 1 << 20 };
static _Atomic uint32_t nearby[COUNTERS];

static _Atomic uint32_t *counter_of(uintptr_t address) {
  return &nearby[address / ROOT_STRETCH % COUNTERS];
}

struct place checker_registration_of(const struct global_root *root) {
  return checker_place(root->registered_at, root->registered_in, NULL);
}

static uint64_t site_of(const struct global_root *root) {
  return tool_mix(root->registered_at, root->registered_in);
}

void checker_lock_registry(void) {
  tool_lock(&locked);
  is_busy = true;
}

void checker_unlock_registry(void) {
  is_busy = false;
  tool_unlock(&locked);
}

/* After that of live_roots.c, so that a fork takes the two locks in the usual order. */
__attribute__((constructor(103))) static void follow_forks(void) {
  pthread_atfork(checker_lock_registry, checker_unlock_registry, checker_unlock_registry);
}

bool checker_is_busy_with_roots(void) { return is_busy; }
bool checker_may_have_roots_near(uintptr_t address) { return *counter_of(address) != 0; }

bool checker_is_global_root(const value *slot) {
  if (!checker_may_have_roots_near((uintptr_t)slot))
    return false;
  checker_lock_registry();
  bool is_root = checker_find_root(PLAIN_ROOT, slot) != NULL ||
                 checker_find_root(GENERATIONAL_ROOT, slot) != NULL;
  checker_unlock_registry();
  return is_root;
}

bool checker_get_global_root(size_t number, struct global_root *found) {
  checker_lock_registry();
  enum root_kind kind = PLAIN_ROOT;
  if (number >= kinds[PLAIN_ROOT].count) {
    number -= kinds[PLAIN_ROOT].count;
    kind = GENERATIONAL_ROOT;
  }
  bool exists = number < kinds[kind].count;
  if (exists)
    *found = kinds[kind].items[number];
  checker_unlock_registry();
  return exists;
}

bool checker_some_were_removed(const struct global_root *root) {
  checker_lock_registry();
  bool any = tool_find(&sites_with_removals, site_of(root)) != NULL;
  checker_unlock_registry();
  return any;
}

void checker_visit_newest_global_roots(void (*visit)(value *slot, void *data), void *data) {
  enum { NEWEST = 8 };
  if (!checker_is_alone())
    return;
  checker_lock_registry();
  for (const struct roots *roots = kinds; roots <= &kinds[GENERATIONAL_ROOT]; roots++)
    for (size_t age = 1; age <= roots->count && age <= NEWEST; age++)
      visit(roots->items[roots->count - age].slot, data);
  checker_unlock_registry();
}

void checker_remove_from_runtime(enum root_kind kind, value *slot) {
  bool was_busy = is_busy;
  is_busy = true;
  if (kind == PLAIN_ROOT)
    runtime_caml_remove_global_root(slot);
  else
    runtime_caml_remove_generational_global_root(slot);
  is_busy = was_busy;
}

size_t checker_root_count(enum root_kind kind) { return kinds[kind].count; }

struct global_root *checker_root_at(enum root_kind kind, size_t index) {
  return &kinds[kind].items[index];
}

struct global_root *checker_find_root(enum root_kind kind, const value *slot) {
  const struct row *row = tool_find(&kinds[kind].by_slot, (uintptr_t)slot);
  return row != NULL ? &kinds[kind].items[row->watch] : NULL;
}

struct global_root *checker_enter_root(enum root_kind kind, value *slot, uintptr_t caller) {
  struct roots *roots = &kinds[kind];
  struct row *row = tool_insert(&roots->by_slot, (uintptr_t)slot);
  if (row == NULL)
    return checker_find_root(kind, slot);
  roots->items = tool_with_room(roots->items, &roots->room, roots->count, sizeof *roots->items);
  row->watch = (uint32_t)roots->count++;
  struct global_root *root = &roots->items[row->watch];
  *root = (struct global_root){.slot = slot,
                               .kind = kind,
                               .seen = UNKNOWN_VALUE,
                               .registered_at = caller,
                               .registered_in = checker_running_stub()};
  ++*counter_of((uintptr_t)slot);
  tool_root_made(kind, slot, caller);
  return root;
}

void checker_note_removal(const struct global_root *root) {
  tool_insert(&sites_with_removals, site_of(root));
}

void checker_forget_root(struct global_root *root) {
  struct roots *roots = &kinds[root->kind];
  tool_root_ends(root->kind, root->slot);
  --*counter_of((uintptr_t)root->slot);
  tool_erase(&roots->by_slot, tool_find(&roots->by_slot, (uintptr_t)root->slot));
  *root = roots->items[--roots->count];
  if (root != roots->items + roots->count)
    tool_find(&roots->by_slot, (uintptr_t)root->slot)->watch = (uint32_t)(root - roots->items);
}
