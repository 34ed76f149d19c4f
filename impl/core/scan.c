#include "core/scan.h"

#include <time.h>

#include "core/census.h"
#include "core/counters.h"
#include "core/debug.h"
#include "core/registry.h"
#include "core/strategy.h"

enum { MAIN_DOMAIN = 0 };

static uint64_t now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void count_time(struct boxroot_stats *counts, bool minor, uint64_t time) {
  uint64_t *peak = minor ? &counts->minor_scan_peak : &counts->major_scan_peak;
  *(minor ? &counts->minor_scan_time : &counts->major_scan_time) += time;
  if (time > *peak)
    *peak = time;
}

/* Whether no one but this scan is at work on the store's slots. OCaml 4's compactor comes back to
 * slots that it has visited. In a minor GC, other domains visit global and remembered roots. */
static bool slots_are_at_rest(enum rbx_scan_kind kind) {
  if (kind == RBX_SCAN_MINOR)
    return rbx_strategy.runtime_visits == RBX_VISITS_NEVER || rbx_domain_is_alone();
  return kind == RBX_SCAN_MARK;
}

static void scan_store(struct rbx_store *store, const struct rbx_scan *scan, bool orphan) {
  RBX_ORDERED(store);
  bool check = RBX_DEBUG && slots_are_at_rest(scan->kind);
  if (check)
    rbx_strategy_check(store);
  uint64_t start = RBX_STATS ? now_ns() : 0;
  if (rbx_store_has_deferred(store) && slots_are_at_rest(scan->kind))
    rbx_store_reclaim(store);
  rbx_strategy_scan(store, scan);
  if (RBX_STATS)
    count_time(&store->counts, scan->kind == RBX_SCAN_MINOR, now_ns() - start);
  if (check)
    rbx_strategy_check(store);

  rbx_counters_publish(store);
  if (scan->kind == RBX_SCAN_MARK && (orphan || !rbx_domain_is_alone()))
    rbx_census_publish(store);
  RBX_ORDERED(store);
}

void rbx_scan_domain(const struct rbx_scan *scan, int domain) {
  rbx_thread_suspend();
  struct rbx_store *store = rbx_registry_find(domain);
  if (store != NULL)
    scan_store(store, scan, false);
  if (domain == MAIN_DOMAIN) {
    rbx_count_collection(scan->kind);
    for (struct rbx_store *orphan = rbx_registry_orphans(); orphan != NULL;) {
      struct rbx_store *next = orphan->next_orphan;
      scan_store(orphan, scan, true);
      orphan = next;
    }
  }
  rbx_thread_resume();
}
