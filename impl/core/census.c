#include "core/census.h"

#include "core/registry.h"
#include "core/strategy.h"

enum { LAST_BIN = BOXROOT_OCCUPANCY_BINS - 1 };

void rbx_census_add_pool(struct boxroot_census_class *class, uint64_t live, uint64_t slots,
                         uint64_t bytes, bool current) {
  ++*(current         ? &class->current_pools
      : live == 0     ? &class->empty_pools
      : live == slots ? &class->full_pools
                      : &class->partial_pools);
  class->live_slots += live;
  class->slots += slots;
  class->bytes += bytes;
  class->occupancy[live == slots ? LAST_BIN : live * BOXROOT_OCCUPANCY_BINS / slots]++;
}

void rbx_census_add_nodes(struct boxroot_census_class *class, uint64_t live, uint64_t nodes,
                          size_t node_size) {
  /* What glibc's malloc takes: a word of header, rounded up to two words. */
  uint64_t bytes = (node_size + 8 + 15) / 16 * 16;
  class->full_pools += live;
  class->empty_pools += nodes - live;
  class->live_slots += live;
  class->slots += nodes;
  class->bytes += nodes * bytes;
  class->occupancy[LAST_BIN] += live;
  class->occupancy[0] += nodes - live;
}

struct boxroot_census rbx_census_of(struct rbx_store *store) {
  struct boxroot_census census = {0};
  rbx_strategy_census(store, &census);
  for (int i = 0; i < BOXROOT_CENSUS_CLASSES; i++) {
    census.live_slots += census.classes[i].live_slots;
    census.bytes += census.classes[i].bytes;
  }
  /* So far it holds only what the strategy has mapped and not touched. */
  census.bytes_mapped += census.bytes;
  return census;
}

void rbx_census_publish(struct rbx_store *store) {
  struct boxroot_census census = rbx_census_of(store);
  rbx_registry_lock();
  store->census_sample = census;
  rbx_registry_unlock();
}

static void add(struct boxroot_census *total, const struct boxroot_census *part) {
  total->live_slots += part->live_slots;
  total->bytes += part->bytes;
  total->bytes_mapped += part->bytes_mapped;
  for (int i = 0; i < BOXROOT_CENSUS_CLASSES; i++) {
    struct boxroot_census_class *sum = &total->classes[i];
    const struct boxroot_census_class *class = &part->classes[i];
    sum->current_pools += class->current_pools;
    sum->partial_pools += class->partial_pools;
    sum->full_pools += class->full_pools;
    sum->empty_pools += class->empty_pools;
    sum->live_slots += class->live_slots;
    sum->slots += class->slots;
    sum->bytes += class->bytes;
    for (int bin = 0; bin < BOXROOT_OCCUPANCY_BINS; bin++)
      sum->occupancy[bin] += class->occupancy[bin];
  }
}

/* With the world stopped, the caller owns every store. */
static void refresh_all(void *argument) {
  struct boxroot_census *total = argument;
  rbx_registry_lock();
  for (struct rbx_store *store = rbx_registry_stores(); store != NULL; store = store->next) {
    rbx_store_reclaim(store);
    store->census_sample = rbx_census_of(store);
    add(total, &store->census_sample);
    if (total->rooted_words != BOXROOT_NOT_MEASURED) {
      struct rbx_scan scan = rbx_weighing_scan(&total->rooted_words);
      struct boxroot_stats counts = store->counts;
      rbx_strategy_scan(store, &scan);
      store->counts = counts;
    }
  }
  rbx_registry_unlock();
}

static void add_samples(struct boxroot_census *total) {
  struct rbx_store *own = rbx_registry_find(rbx_domain_id());
  if (own != NULL && rbx_thread.suspensions == 0)
    rbx_census_publish(own);
  rbx_registry_lock();
  for (struct rbx_store *store = rbx_registry_stores(); store != NULL; store = store->next)
    add(total, &store->census_sample);
  rbx_registry_unlock();
  /* Any domain may delete a global root, and count that before its maker has published it. */
  if ((int64_t)total->live_slots < 0) {
    total->live_slots = total->bytes = total->bytes_mapped = 0;
    total->classes[0] = (struct boxroot_census_class){.name = total->classes[0].name};
  }
}

void boxroot_census_take(struct boxroot_census *census, enum boxroot_census_form form) {
  bool weigh =
      form == BOXROOT_CENSUS_WITH_WORDS && rbx_strategy.runtime_visits != RBX_VISITS_ALWAYS;
  *census = (struct boxroot_census){.exact = form != BOXROOT_CENSUS_APPROXIMATE,
                                    .rooted_words = weigh ? 0 : BOXROOT_NOT_MEASURED};
  for (int i = 0; i < BOXROOT_CENSUS_CLASSES; i++)
    census->classes[i].name = rbx_strategy.census_classes[i];
  if (census->exact)
    rbx_stop_the_world(refresh_all, census);
  else
    add_samples(census);
}
