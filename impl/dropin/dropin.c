/* The runtime's five global-root functions. The file link_flags gives them the runtime's names. */
#include "runtime/global_roots_hook.h"

#include <caml/fail.h>

#include "dropin/dropin.h"
#include "dropin/major_scan.h"
#include "dropin/minor_scan.h"

static struct rbx_table table;
static atomic_bool runtime_was_pooled;

static RBX_NOINLINE struct rbx_zone *first_use_of_zone(const value *slot, enum rbx_root_kind kind) {
  int error = errno;
  rbx_hook_global_roots();
  if (rbx_runtime_is_pooled())
    runtime_was_pooled = true;
  struct rbx_zone *zone = rbx_table_add(&table, slot, kind);
  if (zone == NULL)
    caml_raise_out_of_memory();
  errno = error;
  return zone;
}

static RBX_ALWAYS_INLINE struct rbx_zone *zone_for(const value *slot, enum rbx_root_kind kind) {
  struct rbx_zone *zone = rbx_table_find(&table, slot, kind);
  return RBX_LIKELY(zone != NULL) ? zone : first_use_of_zone(slot, kind);
}

static RBX_NOINLINE void note_written(struct rbx_zone *zone, const value *slot) {
  struct rbx_place at = rbx_place_of(slot);
  rbx_bits_add(&zone->leaves[at.leaf].written, rbx_bit(at.group));
  rbx_bits_ensure(&zone->written, rbx_bit(at.leaf));
  if (rbx_kind_of_zone(zone) == RBX_GENERATIONAL)
    rbx_zone_make_due(zone, rbx_calling_domain());
}

/* The leaf's bit is enough here. Whoever set it has a domain or the zone's lock, and so finishes
 * its call before the next scan of the zone. */
static RBX_ALWAYS_INLINE void enlist(struct rbx_zone *zone, const value *slot) {
  struct rbx_place at = rbx_place_of(slot);
  struct rbx_leaf *leaf = &zone->leaves[at.leaf];
  rbx_bits_ensure(&leaf->roots[at.group], rbx_bit(at.word));
  if (RBX_UNLIKELY((leaf->written & rbx_bit(at.group)) == 0))
    note_written(zone, slot);
}

/* It waits even if the bit was clear: another thread may be removing the same root. */
static RBX_ALWAYS_INLINE void delist(const value *slot, enum rbx_root_kind kind) {
  struct rbx_zone *zone = rbx_table_find(&table, slot, kind);
  if (RBX_UNLIKELY(zone == NULL))
    return;
  struct rbx_place at = rbx_place_of(slot);
  if (RBX_LIKELY(rbx_zone_has(zone, slot))) {
    rbx_bits_remove(&zone->leaves[at.leaf].roots[at.group], rbx_bit(at.word));
    if (kind == RBX_GENERATIONAL)
      rbx_note_stale(zone, at.leaf, rbx_bit(at.group));
  }
  rbx_wait_until_free(&zone->lock);
}

void boxroot_dropin_register(value *slot) {
  struct rbx_zone *zone = zone_for(slot, RBX_PLAIN);
  bool has_domain = rbx_lock_may_be_held();
  if (RBX_UNLIKELY(!has_domain))
    rbx_lock(&zone->lock);
  enlist(zone, slot);
  if (RBX_UNLIKELY(!has_domain))
    rbx_unlock(&zone->lock);
}

void boxroot_dropin_remove(value *slot) { delist(slot, RBX_PLAIN); }

static RBX_ALWAYS_INLINE void register_generational(value *slot) {
  if (rbx_age_of(*slot) != RBX_UNTRACKED)
    enlist(zone_for(slot, RBX_GENERATIONAL), slot);
}

void boxroot_dropin_register_generational(value *slot) { register_generational(slot); }

/* What the slot holds says nothing: a minor GC may turn a forced lazy value into an immediate. */
static RBX_ALWAYS_INLINE void remove_generational(value *slot) { delist(slot, RBX_GENERATIONAL); }

void boxroot_dropin_remove_generational(value *slot) { remove_generational(slot); }

/* The leaf's bit is written even if it is set, which orders the store before it. A finaliser may be
 * here while another domain copies the group. */
static void store_old_value(value *slot, value v) {
  *slot = v;
  struct rbx_zone *zone = rbx_table_find(&table, slot, RBX_GENERATIONAL);
  if (zone == NULL || !rbx_zone_has(zone, slot))
    return;
  struct rbx_place at = rbx_place_of(slot);
  rbx_bits_add(&zone->leaves[at.leaf].stale, rbx_bit(at.group));
  rbx_bits_ensure(&zone->stale, rbx_bit(at.leaf));
}

/* A root that holds a tracked value is listed, and its group is written if the value is young. */
void boxroot_dropin_modify_generational(value *slot, value v) {
  enum rbx_age age = rbx_age_of(v);
  if (age == RBX_UNTRACKED) {
    /* Systhreads stores unit over unit after each blocking call. */
    if (Is_block(*slot))
      remove_generational(slot);
    *slot = v;
  } else if (age == RBX_YOUNG && rbx_is_young(*slot)) {
    *slot = v;
  } else if (age == RBX_OLD && rbx_age_of(*slot) != RBX_UNTRACKED) {
    store_old_value(slot, v);
  } else {
    struct rbx_zone *zone = zone_for(slot, RBX_GENERATIONAL);
    *slot = v;
    enlist(zone, slot);
  }
}

static void rbx_scan_global_roots(const struct rbx_scan *scan, int domain) {
  switch (scan->kind) {
  case RBX_SCAN_MINOR: rbx_table_scan_minor(&table, scan, domain); break;
  case RBX_SCAN_MARK: rbx_table_start_marking(&table, scan, domain); break;
  case RBX_SCAN_OTHER: rbx_table_visit_all(&table, scan, domain); break;
  }
}

/* A shutdown that has freed the runtime's pool would have freed its table of roots. Ours goes when
 * this object is unloaded, after any destructor that shuts down. Without that sign the process may
 * be exiting while domains still run. */
__attribute__((destructor(101))) static void free_table_after_shutdown(void) {
  if (runtime_was_pooled && !rbx_runtime_is_pooled())
    rbx_table_free(&table);
}
