/* The runtime's five global-root functions. The file link_flags gives them the runtime's names.
 *
 * Programs come to rely on what the runtime happens to do. So a slot is listed here whenever it
 * would be in one of the runtime's lists, and queued whenever it would be among the young ones.
 * The one difference is that a removal always removes, whatever the slot holds. */
#include "runtime/global_roots_guards.h"

#include <caml/fail.h>

#include "dropin/dropin.h"
#include "dropin/major_scan.h"
#include "dropin/minor_scan.h"

RBX_INTERNAL_DEFINITION struct rbx_shard rbx_shards[RBX_SHARDS];

static atomic_bool runtime_was_pooled;

/* What a call does to the entry of its slot. */
enum listing { AS_PLAIN, AS_YOUNG, AS_OLD, FROM_OLD_TO_YOUNG };

static RBX_ALWAYS_INLINE struct rbx_shard *shard_for(const value *slot, enum listing listing) {
  return rbx_shard_of(slot, listing == AS_PLAIN ? RBX_PLAIN : RBX_GENERATIONAL);
}

/* The shard is due, and has a free place. Only a modification has a value. It is stored
 * under the lock, since another domain may be scanning if a finaliser is here. */
static RBX_ALWAYS_INLINE void list_and_unlock(struct rbx_shard *shard, value *slot,
                                              enum listing listing, const value *v) {
  struct rbx_set *set = &shard->set;
  rbx_place *link = rbx_set_link(set, slot), place = *link;
  bool was_listed = place != 0;
  if (RBX_LIKELY(!was_listed))
    place = rbx_set_add(set, link, slot);
  if (listing == AS_OLD) {
    set->entries[place].is_old = true;
  } else if (listing != AS_PLAIN) {
    if (!was_listed || listing == FROM_OLD_TO_YOUNG)
      set->entries[place].is_old = false;
    rbx_set_enqueue(set, place);
  }
  if (v != NULL)
    *slot = *v;
  rbx_unlock(&shard->lock);
}

static void prepare_for_roots(void) {
  static atomic_bool is_prepared;
  if (is_prepared)
    return;
  int error = errno;
  rbx_hook_and_guard_global_roots(boxroot_dropin_register);
  is_prepared = true;
  errno = error;
}

static RBX_NOINLINE void enlist_slowly(value *slot, enum listing listing, const value *v) {
  prepare_for_roots();
  struct rbx_shard *shard = shard_for(slot, listing);
  rbx_lock(&shard->lock);
  if (shard->set.capacity == 0 && rbx_runtime_is_pooled())
    runtime_was_pooled = true;
  if (shard->set.free == 0 && !rbx_set_grow(&shard->set)) {
    rbx_unlock(&shard->lock);
    caml_raise_out_of_memory();
  }
  rbx_shard_make_due(shard);
  list_and_unlock(shard, slot, listing, v);
}

/* The usual case calls nothing, and so saves no register. */
static RBX_ALWAYS_INLINE void enlist(value *slot, enum listing listing, const value *v) {
  struct rbx_shard *shard = shard_for(slot, listing);
  if (RBX_LIKELY(rbx_try_lock(&shard->lock))) {
    if (RBX_LIKELY(shard->is_due && shard->set.free != 0)) {
      list_and_unlock(shard, slot, listing, v);
      return;
    }
    rbx_unlock(&shard->lock);
  }
  enlist_slowly(slot, listing, v);
}

static RBX_NOINLINE void delist_slowly(struct rbx_shard *shard, const value *slot) {
  rbx_lock(&shard->lock);
  rbx_set_remove(&shard->set, slot);
  rbx_unlock(&shard->lock);
}

static RBX_ALWAYS_INLINE void delist(const value *slot, enum rbx_root_kind kind) {
  struct rbx_shard *shard = rbx_shard_of(slot, kind);
  if (RBX_UNLIKELY(!rbx_try_lock(&shard->lock))) {
    delist_slowly(shard, slot);
    return;
  }
  rbx_set_remove(&shard->set, slot);
  rbx_unlock(&shard->lock);
}

void boxroot_dropin_register(value *slot) { enlist(slot, AS_PLAIN, NULL); }

void boxroot_dropin_remove(value *slot) { delist(slot, RBX_PLAIN); }

static RBX_ALWAYS_INLINE void register_generational(value *slot) {
  enum rbx_age age = rbx_age_of(*slot);
  if (age == RBX_YOUNG)
    enlist(slot, AS_YOUNG, NULL);
  else if (age == RBX_OLD)
    enlist(slot, AS_OLD, NULL);
}

void boxroot_dropin_register_generational(value *slot) { register_generational(slot); }

/* What the slot holds says nothing: a minor GC may turn a forced lazy value into an immediate. */
static RBX_ALWAYS_INLINE void remove_generational(value *slot) { delist(slot, RBX_GENERATIONAL); }

void boxroot_dropin_remove_generational(value *slot) { remove_generational(slot); }

/* The runtime then looks only among its young roots. So an old one that caml_modify has given a
 * young value stays, and may be assigned again. */
static void delist_unless_old(const value *slot) {
  struct rbx_shard *shard = rbx_shard_of(slot, RBX_GENERATIONAL);
  rbx_lock(&shard->lock);
  rbx_place place = rbx_set_find(&shard->set, slot);
  if (place != 0 && !shard->set.entries[place].is_old)
    rbx_set_remove(&shard->set, slot);
  rbx_unlock(&shard->lock);
}

static RBX_NOINLINE void change_age(value *slot, value v, enum rbx_age from, enum rbx_age to) {
  if (to == RBX_UNTRACKED) {
    if (from == RBX_YOUNG)
      delist_unless_old(slot);
    else
      remove_generational(slot);
    *slot = v;
  } else if (to == RBX_OLD) {
    enlist(slot, AS_OLD, &v);
  } else {
    enlist(slot, from == RBX_OLD ? FROM_OLD_TO_YOUNG : AS_YOUNG, &v);
  }
}

void boxroot_dropin_modify_generational(value *slot, value v) {
  enum rbx_age from = rbx_age_of(*slot), to = rbx_age_of(v);
  if (from == to || (from == RBX_YOUNG && to == RBX_OLD))
    *slot = v;
  else
    change_age(slot, v, from, to);
}

static void rbx_scan_global_roots(const struct rbx_scan *scan, int domain) {
  rbx_note_scan(scan->kind);
  switch (scan->kind) {
  case RBX_SCAN_MINOR: rbx_table_scan_minor(scan, domain); break;
  case RBX_SCAN_MARK: rbx_table_start_marking(scan, domain); break;
  case RBX_SCAN_OTHER: rbx_table_visit_all(scan, domain); break;
  }
}

static bool rbx_has_global_roots(void) {
  size_t roots = 0;
  for (struct rbx_shard *shard = rbx_shards; shard < rbx_shards + RBX_SHARDS; shard++) {
    rbx_lock(&shard->lock);
    roots += shard->set.count;
    rbx_unlock(&shard->lock);
  }
  return roots > 0;
}

/* A shutdown that has freed the runtime's pool would have freed its table of roots. Ours goes when
 * this object is unloaded, after any destructor that shuts down. Without that sign the process may
 * be exiting while domains still run. */
__attribute__((destructor(101))) static void free_table_after_shutdown(void) {
  if (!runtime_was_pooled || rbx_runtime_is_pooled())
    return;
  for (struct rbx_shard *shard = rbx_shards; shard < rbx_shards + RBX_SHARDS; shard++) {
    rbx_set_free(&shard->set);
    rbx_mirrors_free(&shard->mirrors);
  }
}
