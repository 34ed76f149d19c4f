#include "dropin/minor_scan.h"

#include "dropin/mirrors.h"

enum {
  LISTS = RBX_GLOBAL_ROOTS_ARE_SHARED ? 8 : 1, /* further domains share them */
  RENEWALS = 16, /* of waiting leaves' mirrors, by one domain in one minor GC */
  BATCH = 4 * RBX_FAN,
};

static struct rbx_zone *_Atomic due_zones[LISTS];

void rbx_zone_make_due(struct rbx_zone *zone, int domain) {
  if (zone->is_due || atomic_exchange(&zone->is_due, true))
    return;
  atomic_store_explicit(&zone->domain, domain, memory_order_relaxed);
  struct rbx_zone *_Atomic *list = &due_zones[domain % LISTS], *first = *list;
  do
    zone->next_due = first;
  while (!atomic_compare_exchange_weak(list, &first, zone));
}

/* Roots of one zone that hold young values. */
struct young_roots {
  size_t count;
  struct young_root {
    value *slot;
    value before, after;
  } roots[BATCH];
};

/* A visit may run finalisers, which may remove and free any root, even its own. So the collector
 * gets copies of the slots, and the zone's lock is let go meanwhile. The runtime's barriers order
 * this with the program's use of its slots, unseen by TSan. */
static RBX_BENIGN_RACE void promote(struct rbx_zone *zone, struct young_roots *young,
                                    const struct rbx_scan *scan) {
  struct young_root *end = young->roots + young->count;
  young->count = 0;
  rbx_unlock(&zone->lock);
  for (struct young_root *root = young->roots; root < end; root++)
    rbx_visit(scan, root->before, &root->after);
  rbx_lock(&zone->lock);
  for (const struct young_root *root = young->roots; root < end; root++)
    if (rbx_zone_has(zone, root->slot) && *root->slot == root->before)
      *root->slot = root->after;
}

/* Under the zone's lock. Returns how many of the roots have no place in the mirror. */
static RBX_BENIGN_RACE size_t scan_groups(struct rbx_zone *zone, size_t index, uint64_t groups,
                                          struct young_roots *young, const struct rbx_scan *scan) {
  const struct rbx_young_range range = rbx_young_range();
  const struct rbx_leaf *leaf = &zone->leaves[index];
  size_t unplaced = 0;
  RBX_FOR_EACH_BIT (group, groups) {
    value *slots = rbx_slots_of(zone, index, group);
    size_t count = 0, places = rbx_row_size(leaf, group);
    RBX_FOR_EACH_BIT (word, leaf->roots[group]) {
      value v = slots[word];
      if (rbx_is_in(range, v))
        young->roots[young->count++] = (struct young_root){&slots[word], v, v};
      count++;
    }
    unplaced += count > places ? count - places : 0;
    if (young->count > BATCH - RBX_FAN)
      promote(zone, young, scan);
  }
  return unplaced;
}

static void scan_zone(struct rbx_zone *zone, const struct rbx_scan *scan, size_t *renewals) {
  bool is_plain = rbx_kind_of_zone(zone) == RBX_PLAIN;
  struct young_roots young;
  young.count = 0;
  uint16_t unplaced[RBX_FAN];

  rbx_lock(&zone->lock);
  uint64_t leaves = is_plain ? zone->written : rbx_bits_take(&zone->written);
  RBX_FOR_EACH_BIT (index, leaves) {
    rbx_bits *written = &zone->leaves[index].written;
    uint64_t groups = is_plain ? *written : rbx_bits_take(written);
    if (is_plain)
      rbx_prefetch_roots(zone, index, groups);
    else
      rbx_note_stale(zone, index, groups);
    unplaced[index] = (uint16_t)scan_groups(zone, index, groups, &young, scan);
  }
  if (young.count > 0)
    promote(zone, &young, scan);
  rbx_unlock(&zone->lock);

  RBX_FOR_EACH_BIT (index, leaves)
    if (unplaced[index] > 0)
      rbx_mirror_new_roots(zone, index, unplaced[index]);
  rbx_mirror_waiting_leaves(zone, renewals);
}

static void scan_due_zones(struct rbx_zone *zone, const struct rbx_scan *scan, int domain,
                           size_t *renewals) {
  while (zone != NULL) {
    struct rbx_zone *next = zone->next_due;
    RBX_ORDERED(&zone->chain);
    scan_zone(zone, scan, renewals);
    bool has_waiting_leaves = zone->waiting != 0;
    RBX_ORDERED(&zone->chain);
    zone->is_due = false;
    if (has_waiting_leaves || zone->written != 0)
      rbx_zone_make_due(zone, domain);
    zone = next;
  }
}

void rbx_table_scan_minor(struct rbx_table *table, const struct rbx_scan *scan, int domain) {
  size_t renewals = RENEWALS;
  for (int i = 0; i < LISTS; i++) {
    struct rbx_zone *_Atomic *list = &due_zones[(domain + i) % LISTS];
    if (*list != NULL)
      scan_due_zones(atomic_exchange(list, NULL), scan, domain, &renewals);
  }
  if (domain != 0)
    return;
  for (struct rbx_zone *zone = table->zones[RBX_PLAIN]; zone != NULL; zone = zone->next_of_kind) {
    /* A thread without a domain may have set a leaf's bit, and be yet to set the zone's. */
    rbx_wait_until_free(&zone->lock);
    if (zone->written == 0)
      continue;
    RBX_ORDERED(&zone->chain);
    scan_zone(zone, scan, &renewals);
    RBX_ORDERED(&zone->chain);
  }
}
