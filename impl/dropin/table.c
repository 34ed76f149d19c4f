#include "dropin/table.h"

#include <string.h>

#include "runtime/platform.h"

enum { LEAST_CAPACITY = 256 };
static const size_t most_capacity = (size_t)1 << 31;

static size_t bytes_for(size_t capacity) {
  return capacity * (sizeof(struct rbx_group) + 2 * sizeof(uint32_t));
}

static bool is_empty(const struct rbx_group *group) {
  return (group->plain | group->generational) == 0;
}

static bool needs_watching(const struct rbx_group *group) {
  return (group->plain | group->young) != 0;
}

static size_t groups_in_use(const struct rbx_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->count; i++)
    count += !is_empty(&table->groups[i]);
  return count;
}

/* Half of it is then free, which pays for the next resize. */
static size_t capacity_for(size_t count) {
  size_t capacity = LEAST_CAPACITY;
  while (capacity < 2 * count)
    capacity *= 2;
  return capacity;
}

static struct rbx_group *append(struct rbx_table *table, struct rbx_group group) {
  uint32_t *bucket = rbx_bucket_of(table, group.base);
  group.next = *bucket;
  table->groups[table->count++] = group;
  *bucket = (uint32_t)table->count;
  return &table->groups[table->count - 1];
}

/* With `renumber`, drops the empty groups. On failure nothing changes. */
static bool resize(struct rbx_table *table, size_t capacity, bool renumber) {
  const struct rbx_table old = *table;
  struct rbx_group *groups = old.groups;
  if (capacity != old.capacity)
    groups = capacity <= most_capacity ? rbx_map(bytes_for(capacity)) : NULL;
  if (groups == NULL)
    return false;
  uint32_t *buckets = (uint32_t *)(groups + capacity);
  memset(buckets, 0, capacity * sizeof *buckets);
  *table = (struct rbx_table){
      .groups = groups, .buckets = buckets, .watched = buckets + capacity, .capacity = capacity};

  for (size_t i = 0; i < old.count; i++) {
    struct rbx_group group = old.groups[i];
    if (!renumber) {
      append(table, group);
    } else if (!is_empty(&group)) {
      group.is_watched = false;
      struct rbx_group *moved = append(table, group);
      if (needs_watching(moved))
        rbx_table_watch(table, moved);
    }
  }
  for (size_t i = 0; !renumber && i < old.watched_count; i++)
    table->watched[table->watched_count++] = old.watched[i];

  if (old.groups != NULL && old.groups != groups)
    rbx_unmap(old.groups, bytes_for(old.capacity));
  return true;
}

struct rbx_group *rbx_table_add(struct rbx_table *table, const value *slot, bool may_renumber) {
  if (table->count == table->capacity) {
    size_t kept = may_renumber ? groups_in_use(table) : table->count;
    if (!resize(table, capacity_for(kept), may_renumber))
      return NULL;
  }
  return append(table, (struct rbx_group){.base = rbx_base_of(slot)});
}

void rbx_table_prune_watched(struct rbx_table *table) {
  size_t kept = 0;
  for (size_t i = 0; i < table->watched_count; i++) {
    struct rbx_group *group = &table->groups[table->watched[i]];
    if (needs_watching(group))
      table->watched[kept++] = table->watched[i];
    else
      group->is_watched = false;
  }
  table->watched_count = kept;
}

void rbx_table_shrink(struct rbx_table *table) {
  size_t capacity = capacity_for(groups_in_use(table));
  if (capacity <= table->capacity / 4)
    resize(table, capacity, true);
}
