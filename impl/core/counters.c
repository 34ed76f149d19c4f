#include "core/counters.h"

#include <inttypes.h>
#include <stdio.h>

#include "boxroot.h"
#include "core/registry.h"
#include "core/strategy.h"
#include "runtime/rival.h"

enum combine { SUM, MAX, LEVEL };
enum builds { ALWAYS, DETAIL };

static const struct {
  const char *name, *unit;
  enum combine combine;
  enum builds builds;
} counters[RBX_COUNTER_COUNT] = {
#define ROW(name, unit, combine, builds) {#name, unit, combine, builds},
    BOXROOT_COUNTERS(ROW)
#undef ROW
};

/* The counters by name and by index. */
union view {
  struct boxroot_stats stats;
  uint64_t at[RBX_COUNTER_COUNT];
};

/* By domain; the last entry is for threads without the lock. */
static _Atomic uint64_t storeless_deletes[RBX_MAX_DOMAINS + 1];
RBX_INTERNAL_DEFINITION struct rbx_level rbx_pool_level, rbx_chunk_level;
static _Atomic uint64_t minor_scans, major_scans;
static struct boxroot_stats retired; /* under the registry's lock */

static uint64_t load(const _Atomic uint64_t *counter) {
  return atomic_load_explicit(counter, memory_order_relaxed);
}

void rbx_count_storeless_delete(void) {
  int domain = rbx_lock_state() >= RBX_LOCK_HELD ? rbx_domain_id() : RBX_MAX_DOMAINS;
  atomic_fetch_add_explicit(&storeless_deletes[domain], 1, memory_order_relaxed);
}

void rbx_count_collection(enum rbx_scan_kind kind) {
  _Atomic uint64_t *scans = kind == RBX_SCAN_MINOR ? &minor_scans : &major_scans;
  atomic_store_explicit(scans, load(scans) + 1, memory_order_relaxed);
}

void rbx_level_raise(struct rbx_level *level) {
  level->allocated++;
  uint64_t live = ++level->live, peak = level->peak;
  while (peak < live && !atomic_compare_exchange_weak(&level->peak, &peak, live)) {
  }
}

void rbx_level_lower(struct rbx_level *level, uint64_t count) { level->live -= count; }

void rbx_counters_publish(struct rbx_store *store) {
  const uint64_t *counts = ((const union view *)&store->counts)->at;
#pragma GCC unroll 32
  for (int i = 0; i < RBX_COUNTER_COUNT; i++)
    if (counters[i].combine != LEVEL && (counters[i].builds == ALWAYS || RBX_STATS))
      atomic_store_explicit(&store->counts_sample[i], counts[i], memory_order_relaxed);
}

void rbx_counters_retire(struct rbx_store *store) {
  boxroot_stats_add(&retired, &store->counts);
  store->counts = (struct boxroot_stats){0};
  rbx_counters_publish(store);
}

void rbx_counters_retire_domain(int domain) {
  retired.deletes += atomic_exchange(&storeless_deletes[domain], 0);
}

static void combine(struct boxroot_stats *total, const struct boxroot_stats *part, bool remove) {
  union view result = {*total}, operand = {*part};
  for (int i = 0; i < RBX_COUNTER_COUNT; i++) {
    uint64_t *left = &result.at[i], right = operand.at[i];
    if (right == BOXROOT_NOT_MEASURED)
      *left = counters[i].combine == LEVEL ? *left : right;
    else if (*left == BOXROOT_NOT_MEASURED)
      *left = counters[i].combine == LEVEL && !remove ? right : *left;
    else if (counters[i].combine == SUM)
      *left = remove ? *left - right : *left + right;
    else if (!remove && right > *left)
      *left = right;
  }
  *total = result.stats;
}

void boxroot_stats_add(struct boxroot_stats *total, const struct boxroot_stats *part) {
  combine(total, part, false);
}

void boxroot_stats_remove(struct boxroot_stats *total, const struct boxroot_stats *part) {
  combine(total, part, true);
}

/* Adds what the main domain counts for all, and blanks what no one counts. */
static void finish(struct boxroot_stats *stats, bool with_collections, bool with_levels) {
  if (with_collections) {
    stats->minor_scans = load(&minor_scans);
    stats->major_scans = load(&major_scans);
  }
  if (rbx_strategy.runtime_visits != RBX_VISITS_NEVER)
    stats->minor_slots_scanned = stats->young_hits = stats->minor_scan_time =
        stats->minor_scan_peak = BOXROOT_NOT_MEASURED;
  if (rbx_strategy.runtime_visits == RBX_VISITS_ALWAYS)
    stats->major_slots_scanned = stats->major_scan_time = stats->major_scan_peak =
        BOXROOT_NOT_MEASURED;
  if (!rbx_strategy.has_pools)
    stats->ring_operations = BOXROOT_NOT_MEASURED;

  union view view = {*stats};
  for (int i = 0; i < RBX_COUNTER_COUNT; i++)
    if ((counters[i].builds == DETAIL && !RBX_STATS) ||
        (counters[i].combine == LEVEL && !(with_levels && rbx_strategy.has_pools)))
      view.at[i] = BOXROOT_NOT_MEASURED;
  *stats = view.stats;
}

/* The lock may be gone: programs print their statistics after the runtime has shut down. */
static struct rbx_store *own_store(void) {
  bool may_have_one = boxroot_status() != BOXROOT_NOT_SETUP && rbx_lock_may_be_held();
  return may_have_one ? rbx_registry_find(rbx_domain_id()) : NULL;
}

void boxroot_stats_total(struct boxroot_stats *total) {
  struct rbx_store *own = own_store();
  rbx_registry_lock();
  *total = retired;
  for (struct rbx_store *store = rbx_registry_stores(); store != NULL; store = store->next) {
    union view sample;
    for (int i = 0; i < RBX_COUNTER_COUNT; i++)
      sample.at[i] = load(&store->counts_sample[i]);
    boxroot_stats_add(total, store == own ? &store->counts : &sample.stats);
  }
  for (int domain = 0; RBX_STATS && domain <= RBX_MAX_DOMAINS; domain++)
    total->deletes += load(&storeless_deletes[domain]);
  rbx_registry_unlock();

  /* Live first: read the other way round, more could seem live than were allocated. */
  total->pools_live = rbx_pool_level.live;
  total->pools_allocated = rbx_pool_level.allocated;
  total->pools_freed = total->pools_allocated - total->pools_live;
  total->pools_peak = rbx_pool_level.peak;
  total->chunks_live = rbx_chunk_level.live;
  total->chunks_allocated = rbx_chunk_level.allocated;
  total->chunks_freed = total->chunks_allocated - total->chunks_live;
  total->chunks_peak = rbx_chunk_level.peak;
  finish(total, true, true);
}

void boxroot_stats_domain(struct boxroot_stats *stats) {
  const struct rbx_store *own = own_store();
  *stats = own != NULL ? own->counts : (struct boxroot_stats){0};
  stats->deletes += load(&storeless_deletes[rbx_domain_id()]);
  finish(stats, rbx_domain_id() == 0, false);
}

void boxroot_print_stats(void) {
  if (rbx_gives_way()) {
    rbx_rival.print_stats();
    return;
  }
  union view total;
  boxroot_stats_total(&total.stats);
  printf("%-22s %s\n", "strategy", rbx_strategy.description.name);
  for (int i = 0; i < RBX_COUNTER_COUNT; i++)
    if (total.at[i] != BOXROOT_NOT_MEASURED)
      printf("%-22s %" PRIu64 "%s\n", counters[i].name, total.at[i],
             counters[i].unit[0] == 'n' ? " ns" : "");
}
