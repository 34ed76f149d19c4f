#include "dropin/table.h"

#include "runtime/platform.h"

static size_t whole_pages(size_t bytes) {
  size_t page = rbx_page_size();
  return (bytes + page - 1) / page * page;
}

/* Only the pages of the leaves that get roots are ever touched. */
static struct rbx_zone *new_zone(uintptr_t key) {
  struct rbx_zone *zone = rbx_map(whole_pages(sizeof *zone));
  if (zone != NULL) {
    zone->key = key;
    rbx_chain_init(&zone->chain);
  }
  return zone;
}

/* A zone is listed for scans before any call can find it. So one that loses the race for its place
 * stays on that list, empty for good. */
struct rbx_zone *rbx_table_add(struct rbx_table *table, const value *slot,
                               enum rbx_root_kind kind) {
  struct rbx_zone *zone = new_zone(rbx_zone_key(slot, kind));
  if (zone == NULL)
    return NULL;
  struct rbx_zone *first = table->zones[kind];
  do
    zone->next_of_kind = first;
  while (!atomic_compare_exchange_weak(&table->zones[kind], &first, zone));

  struct rbx_zone *_Atomic *bucket = &table->buckets[rbx_bucket_of(slot, kind)];
  first = *bucket;
  do {
    struct rbx_zone *winner = rbx_find_from(first, zone->key);
    if (winner != NULL)
      return winner;
    zone->next_in_bucket = first;
  } while (!atomic_compare_exchange_weak(bucket, &first, zone));
  return zone;
}

void rbx_zone_discard_leaves(struct rbx_zone *zone) {
  size_t kept = whole_pages(offsetof(struct rbx_zone, leaves));
  rbx_discard((char *)zone + kept, whole_pages(sizeof *zone) - kept);
}

void rbx_table_free(struct rbx_table *table) {
  for (size_t i = 0; i < RBX_BUCKETS; i++)
    table->buckets[i] = NULL;
  for (int kind = RBX_PLAIN; kind <= RBX_GENERATIONAL; kind++) {
    for (struct rbx_zone *zone; (zone = table->zones[kind]) != NULL;) {
      table->zones[kind] = zone->next_of_kind;
      rbx_unmap(zone, whole_pages(sizeof *zone));
    }
  }
}
