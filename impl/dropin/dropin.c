/* The runtime's five global-root functions. The file link_flags gives them the runtime's names. */
#include "runtime/global_roots.h"

#include <caml/fail.h>

#include "dropin/dropin.h"
#include "dropin/lock.h"
#include "dropin/table.h"

static struct rbx_table table;

enum membership { PLAIN, OLD, YOUNG };

static inline void enter(struct rbx_group *group, const value *slot, enum membership membership) {
  uint64_t bit = rbx_bit_of(slot);
  if (membership == PLAIN)
    group->plain |= bit;
  else
    group->generational |= bit;
  if (membership == YOUNG)
    group->young |= bit;
  if (membership != OLD)
    rbx_table_watch(&table, group);
}

/* Unlocks, before it raises. */
static RBX_NOINLINE void enter_new_group(const value *slot, enum membership membership,
                                         bool locked) {
  struct rbx_group *group = rbx_table_add(&table, slot, !rbx_thread_is_scanning);
  if (group != NULL)
    enter(group, slot, membership);
  rbx_unlock(locked);
  if (group == NULL && rbx_thread_is_scanning)
    caml_fatal_error("out of memory for a global root during a collection");
  if (group == NULL)
    caml_raise_out_of_memory();
}

static RBX_ALWAYS_INLINE void enlist(const value *slot, enum membership membership) {
  bool locked = rbx_lock_if_shared();
  struct rbx_group *group = rbx_table_find(&table, slot);
  if (RBX_UNLIKELY(group == NULL)) {
    enter_new_group(slot, membership, locked);
    return;
  }
  enter(group, slot, membership);
  rbx_unlock(locked);
}

void boxroot_dropin_register(value *slot) { enlist(slot, PLAIN); }

void boxroot_dropin_remove(value *slot) {
  bool locked = rbx_lock_if_shared();
  struct rbx_group *group = rbx_table_find(&table, slot);
  if (group != NULL)
    group->plain &= ~rbx_bit_of(slot);
  rbx_unlock(locked);
}

static RBX_ALWAYS_INLINE void register_generational(value *slot) {
  switch (rbx_age_of(*slot)) {
  case RBX_YOUNG: enlist(slot, YOUNG); break;
  case RBX_OLD: enlist(slot, OLD); break;
  case RBX_UNTRACKED: break;
  }
}

void boxroot_dropin_register_generational(value *slot) { register_generational(slot); }

/* What the slot holds says nothing: a minor GC may turn a forced lazy value into an immediate. */
static RBX_ALWAYS_INLINE void remove_generational(value *slot) {
  bool locked = rbx_lock_if_shared();
  struct rbx_group *group = rbx_table_find(&table, slot);
  if (group != NULL) {
    group->generational &= ~rbx_bit_of(slot);
    group->young &= ~rbx_bit_of(slot);
  }
  rbx_unlock(locked);
}

void boxroot_dropin_remove_generational(value *slot) { remove_generational(slot); }

/* A root that holds a tracked value is listed, and as young if the value is. */
void boxroot_dropin_modify_generational(value *slot, value v) {
  switch (rbx_age_of(v)) {
  case RBX_YOUNG:
    if (!rbx_is_young(*slot))
      enlist(slot, YOUNG);
    break;
  case RBX_OLD:
    if (rbx_age_of(*slot) == RBX_UNTRACKED)
      enlist(slot, OLD);
    break;
  case RBX_UNTRACKED: /* Systhreads stores unit over unit after each blocking call: take no lock. */
    if (Is_block(*slot))
      boxroot_dropin_remove_generational(slot);
    break;
  }
  *slot = v;
}

/* Scans. The runtime's barriers order them with the program's use of its slots, unseen by TSan. */

static inline bool is_root(size_t number, uint64_t index) {
  return ((table.groups[number].plain | table.groups[number].generational) >> index & 1) != 0;
}

/* A visit may run finalisers, which may move the groups, and remove and free any root, even
 * this one. So the collector gets a copy of the slot. */
static RBX_BENIGN_RACE RBX_NOINLINE void promote(const struct rbx_scan *scan, size_t number,
                                                 uint64_t roots, struct rbx_young_range young) {
  RBX_FOR_EACH_BIT (index, roots) {
    value *slot = rbx_slot_at(table.groups[number].base, index);
    while (is_root(number, index) && rbx_is_in(young, *slot)) {
      value before = *slot, after = before;
      rbx_visit(scan, before, &after);
      if (is_root(number, index) && *slot == before)
        *slot = after;
    }
  }
}

/* Inlined by force: GCC drops a call that does nothing but prefetch. */
static RBX_ALWAYS_INLINE void prefetch(const struct rbx_group *group) {
  enum { FOR_READING = 0, INTO_L2 = 2 };
  RBX_FOR_EACH_BIT (index, group->plain | group->young) {
    __builtin_prefetch(rbx_slot_at(group->base, index), FOR_READING, INTO_L2);
  }
}

static RBX_BENIGN_RACE void scan_young(const struct rbx_scan *scan) {
  enum { GROUPS_AHEAD = 32 };
  const struct rbx_young_range young = rbx_young_range();
  bool some_need_no_watch = false;
  for (size_t i = 0; i < table.watched_count; i++) {
    if (i + GROUPS_AHEAD < table.watched_count)
      prefetch(&table.groups[table.watched[i + GROUPS_AHEAD]]);
    struct rbx_group *group = &table.groups[table.watched[i]];
    uint64_t roots = group->plain | group->young;
    some_need_no_watch |= group->plain == 0;
    if (group->young != 0)
      group->young = 0;
    for (; roots != 0; roots &= roots - 1) {
      if (rbx_is_in(young, *rbx_slot_at(group->base, (uint64_t)__builtin_ctzll(roots)))) {
        promote(scan, table.watched[i], roots, young);
        break;
      }
    }
  }
  if (some_need_no_watch)
    rbx_table_prune_watched(&table);
}

/* Each slot once, which OCaml 4's compactor needs. No finaliser runs in these visits. */
static RBX_BENIGN_RACE void scan_all(const struct rbx_scan *scan) {
  for (size_t i = 0; i < table.count; i++) {
    const struct rbx_group *group = &table.groups[i];
    RBX_FOR_EACH_BIT (index, group->plain | group->generational) {
      value *slot = rbx_slot_at(group->base, index);
      rbx_visit(scan, *slot, slot);
    }
  }
}

static void rbx_scan_global_roots(const struct rbx_scan *scan) {
  bool locked = rbx_lock();
  rbx_thread_is_scanning = true;
  if (scan->kind == RBX_SCAN_MARK)
    rbx_table_shrink(&table);
  if (scan->kind == RBX_SCAN_MINOR)
    scan_young(scan);
  else
    scan_all(scan);
  rbx_thread_is_scanning = false;
  rbx_unlock(locked);
}
