#include "dropin/mirrors.h"

#include <string.h>

/* A leaf with fewer has no mirror, as the least array would be too large for it. */
enum { FEW_ROOTS = 16 };

/* Scans read so many roots of a leaf between two counts of it, which then hardly show. */
enum { COST_OF_COUNTING = 4 * RBX_FAN };

static atomic_size_t words_in_mirrors;

size_t rbx_words_in_mirrors(void) { return words_in_mirrors; }

static size_t size_of_group(uint64_t roots) {
  return roots != 0 ? (size_t)__builtin_popcountll(roots) : 0; /* that may be a call */
}

static size_t size_of_leaf(const struct rbx_leaf *leaf) {
  size_t count = 0;
  for (size_t group = 0; group < RBX_FAN; group++)
    count += size_of_group(leaf->roots[group]);
  return count;
}

static size_t places_in(const struct rbx_leaf *leaf) { return leaf->rows[RBX_FAN]; }

static value *row_of(const struct rbx_leaf *leaf, size_t group) {
  return (value *)leaf->mirror.array + 1 + leaf->rows[group];
}

/* The groups that a copy found in these states. */
struct findings {
  uint64_t stale, overfull, half_empty;
};

/* Under the zone's lock. What the row cannot take is visited, or left for later if there is no
 * scan. A value that is in its place already was marked in the last cycle, so it is still the block
 * that was looked at then. That spares a cache miss for each root that has not changed. */
static RBX_BENIGN_RACE void copy_group(struct rbx_zone *zone, size_t index, size_t group,
                                       const struct rbx_scan *scan, struct findings *found) {
  const struct rbx_leaf *leaf = &zone->leaves[index];
  value *slots = rbx_slots_of(zone, index, group);
  size_t size = rbx_row_size(leaf, group), count = 0;
  value *row = size > 0 ? row_of(leaf, group) : NULL;
  RBX_FOR_EACH_BIT (word, leaf->roots[group]) {
    value v = slots[word];
    enum rbx_marking marking = RBX_MARK_BY_VISIT;
    if (count < size) {
      marking = v == row[count] ? RBX_MARK_BY_COPY : rbx_marking_of(v, scan == NULL);
      value copy = marking == RBX_MARK_BY_COPY ? v : Val_unit;
      if (row[count] != copy)
        row[count] = copy;
    }
    if (marking == RBX_MARK_BY_VISIT) {
      found->stale |= rbx_bit(group);
      if (scan != NULL)
        rbx_visit(scan, v, &slots[word]);
    }
    count++;
  }
  found->overfull |= (uint64_t)(count > size) << group;
  found->half_empty |= (uint64_t)(2 * count <= size) << group;
  for (; count < size; count++)
    row[count] = Val_unit;
}

static struct findings copy_groups(struct rbx_zone *zone, size_t index, uint64_t groups,
                                   const struct rbx_scan *scan) {
  struct findings found = {0};
  RBX_FOR_EACH_BIT (group, groups)
    copy_group(zone, index, group, scan, &found);
  if (found.stale != 0)
    rbx_note_stale(zone, index, found.stale);
  return found;
}

static bool is_oversized(const struct rbx_leaf *leaf, size_t roots) {
  return leaf->mirror.words > 2 * rbx_mirror_words_for(roots);
}

/* Unless the mirror is to shrink, no row does: roots that come and go then soon fit for good. */
static void renew_leaf(struct rbx_zone *zone, size_t index) {
  struct rbx_leaf *leaf = &zone->leaves[index];
  bool shrinks = is_oversized(leaf, size_of_leaf(leaf));
  uint16_t rows[RBX_FAN + 1] = {0};
  for (size_t group = 0; group < RBX_FAN; group++) {
    size_t roots = size_of_group(leaf->roots[group]), had = shrinks ? 0 : rbx_row_size(leaf, group);
    rows[group + 1] = (uint16_t)(rows[group] + (roots > had ? roots : had));
  }
  size_t old_words = leaf->mirror.words;
  if (rows[RBX_FAN] < FEW_ROOTS ||
      !rbx_mirror_renew(&zone->chain, &leaf->mirror, rbx_mirror_words_for(rows[RBX_FAN])))
    return;
  words_in_mirrors += leaf->mirror.words - old_words;
  memcpy(leaf->rows, rows, sizeof rows);
  zone->mirrored |= rbx_bit(index);
  zone->waiting &= ~rbx_bit(index);
  rbx_lock(&zone->lock);
  rbx_bits_take(&leaf->stale);
  copy_groups(zone, index, ~(uint64_t)0, NULL);
  rbx_unlock(&zone->lock);
}

/* Mirrors do not speed up the GC, so few may be dropped in a cycle. These at least double, and a
 * leaf waits for another only once a cycle. */
static void renew_if_outgrown(struct rbx_zone *zone, size_t index) {
  const struct rbx_leaf *leaf = &zone->leaves[index];
  if (size_of_leaf(leaf) >= 2 * places_in(leaf) + FEW_ROOTS)
    renew_leaf(zone, index);
}

/* Counts the leaf's roots only when the scans have paid for that. */
void rbx_mirror_new_roots(struct rbx_zone *zone, size_t index, size_t unplaced) {
  struct rbx_leaf *leaf = &zone->leaves[index];
  leaf->unplaced += (int32_t)unplaced;
  if (leaf->unplaced < (int32_t)places_in(leaf) + FEW_ROOTS)
    return;
  leaf->unplaced = -COST_OF_COUNTING;
  renew_if_outgrown(zone, index);
}

void rbx_mirror_waiting_leaves(struct rbx_zone *zone, size_t *allowance) {
  for (; zone->waiting != 0 && *allowance > 0; --*allowance) {
    size_t index = (size_t)__builtin_ctzll(zone->waiting);
    zone->waiting &= ~rbx_bit(index);
    renew_leaf(zone, index);
  }
}

/* The leaf's values are visited from now on. */
static void give_up_mirror(struct rbx_zone *zone, size_t index, const struct rbx_scan *scan) {
  struct rbx_leaf *leaf = &zone->leaves[index];
  words_in_mirrors -= leaf->mirror.words;
  rbx_mirror_drop(&zone->chain, &leaf->mirror);
  memset(leaf->rows, 0, sizeof leaf->rows);
  zone->mirrored &= ~rbx_bit(index);
  copy_groups(zone, index, ~(uint64_t)0, scan);
}

/* A mirror that is far too large would cost marking, and make the heap look larger than it is. */
static void review_mirror(struct rbx_zone *zone, size_t index, struct findings found,
                          const struct rbx_scan *scan) {
  const struct rbx_leaf *leaf = &zone->leaves[index];
  if ((found.overfull | found.half_empty) == 0)
    return;
  size_t roots = size_of_leaf(leaf);
  zone->waiting &= ~rbx_bit(index);
  if (roots >= FEW_ROOTS && (found.overfull != 0 || is_oversized(leaf, roots)))
    zone->waiting |= rbx_bit(index);
  if (roots < FEW_ROOTS && leaf->mirror.words > 0)
    give_up_mirror(zone, index, scan);
}

/* No domain is registering, and the lock keeps other threads from it. */
static void forget_empty_groups(struct rbx_leaf *leaf) {
  uint64_t empty = 0;
  RBX_FOR_EACH_BIT (group, leaf->written)
    empty |= (uint64_t)(leaf->roots[group] == 0) << group;
  if (empty != 0)
    rbx_bits_remove(&leaf->written, empty);
}

/* The minor heap is empty, so a generational root's group need not stay written. */
static void update_leaf(struct rbx_zone *zone, size_t index, const struct rbx_scan *scan) {
  struct rbx_leaf *leaf = &zone->leaves[index];
  bool is_plain = rbx_kind_of_zone(zone) == RBX_PLAIN;
  uint64_t groups = rbx_bits_take(&leaf->stale);
  groups |= is_plain ? leaf->written : rbx_bits_take(&leaf->written);
  rbx_prefetch_roots(zone, index, groups);
  if (leaf->mirror.words > 0)
    RBX_FOR_EACH_BIT (group, groups)
      __builtin_prefetch(row_of(leaf, group));
  review_mirror(zone, index, copy_groups(zone, index, groups, scan), scan);
  if (is_plain)
    forget_empty_groups(leaf);
  if (leaf->written == 0)
    rbx_bits_remove(&zone->written, rbx_bit(index));
}

void rbx_zone_start_marking(struct rbx_zone *zone, const struct rbx_scan *scan) {
  if (RBX_MARK_SCAN_MAY_MAKE_MIRRORS)
    RBX_FOR_EACH_BIT (index, zone->written)
      renew_if_outgrown(zone, index);

  rbx_lock(&zone->lock);
  uint64_t leaves = rbx_bits_take(&zone->stale) | zone->written;
  RBX_FOR_EACH_BIT (index, leaves)
    update_leaf(zone, index, scan);
  rbx_chain_mark(&zone->chain, scan);

  /* A root is in a mirror, or its leaf is among those. */
  bool is_in_use = (leaves | zone->mirrored) != 0;
  if (zone->leaves_take_memory && !is_in_use)
    rbx_zone_discard_leaves(zone);
  zone->leaves_take_memory = is_in_use;
  rbx_unlock(&zone->lock);
}
