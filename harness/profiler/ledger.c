#include "profiler/ledger.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "profiler/session.h"
#include "profiler/table.h"

/* A plain root. From its first collection on it holds no young value, so only a compaction or
 * the program can change it. `seen` follows it through compactions, which leaves the program. */
struct watch {
  value *slot, seen;
  uint32_t site;
  bool collected;
};

/* Waiters spin, since the stopwatch cannot tell a short sleep from work. It guards all below. */
static atomic_bool locked;
static bool closed;
static struct accounts accounts;
static struct table roots, site_numbers;
static struct watch *watches;
static size_t watch_count, watch_room, site_room;

/* False, and not held, once the ledger is closed. */
static bool lock(void) {
  while (atomic_exchange_explicit(&locked, true, memory_order_acquire))
    sched_yield();
  if (!closed)
    return true;
  locked = false;
  return false;
}

static void unlock(void) { atomic_store_explicit(&locked, false, memory_order_release); }

static uint64_t key_of(enum root_kind kind, const void *address) {
  return (uint64_t)(uintptr_t)address << 2 | kind;
}

static uint32_t site_number(enum root_kind kind, void *return_address) {
  uint64_t key = key_of(kind, return_address);
  struct row *row = profiler_find(&site_numbers, key);
  if (row != NULL)
    return row->site;
  uint32_t number = (uint32_t)accounts.site_count++;
  accounts.sites = profiler_with_room(accounts.sites, &site_room, number, sizeof(struct call_site));
  accounts.sites[number] = (struct call_site){.return_address = (uintptr_t)return_address, kind};
  return profiler_insert(&site_numbers, key)->site = number;
}

static void look_at(struct watch *watch) {
  value now = *watch->slot;
  if (now == watch->seen)
    return;
  accounts.sites[watch->site].assigned |= watch->collected;
  watch->seen = now;
}

static void stop_watching(uint32_t number) {
  if (watches[number].collected)
    look_at(&watches[number]);
  watches[number] = watches[--watch_count];
  profiler_find(&roots, key_of(PLAIN_ROOT, watches[number].slot))->watch = number;
}

static void end_lifetime(const struct row *root) {
  struct call_site *site = &accounts.sites[root->site];
  uint64_t lifetime = accounts.minor_collections - root->born;
  site->lifetimes += lifetime;
  if (lifetime > site->longest_lifetime)
    site->longest_lifetime = lifetime;
}

/* NULL for a global root that is registered twice. A boxroot whose address comes again was ended by
 * a teardown, and counts as left. */
static struct row *new_row(enum root_kind kind, void *root) {
  struct row *row = profiler_insert(&roots, key_of(kind, root));
  if (row == NULL && kind == BOXED_ROOT) {
    row = profiler_find(&roots, key_of(kind, root));
    end_lifetime(row);
  }
  return row;
}

void profiler_root_made(enum root_kind kind, void *root, void *return_address) {
  if (!lock())
    return;
  struct row *row = new_row(kind, root);
  if (row != NULL) {
    row->born = accounts.minor_collections;
    row->site = site_number(kind, return_address);
    struct call_site *site = &accounts.sites[row->site];
    site->made++;
    if (++site->live > site->peak)
      site->peak = site->live;
    if (kind == PLAIN_ROOT) {
      watches = profiler_with_room(watches, &watch_room, watch_count, sizeof *watches);
      row->watch = (uint32_t)watch_count++;
      watches[row->watch] = (struct watch){.slot = root, .site = row->site};
    }
  }
  unlock();
}

void profiler_root_ends(enum root_kind kind, void *root) {
  if (!lock())
    return;
  struct row *row = profiler_find(&roots, key_of(kind, root));
  if (row != NULL) {
    if (kind == PLAIN_ROOT)
      stop_watching(row->watch);
    end_lifetime(row);
    accounts.sites[row->site].live--;
    profiler_erase(&roots, row);
  }
  unlock();
}

struct moving_root profiler_take_out(void *root) {
  struct moving_root moving = {0};
  if (!lock())
    return moving;
  struct row *row = profiler_find(&roots, key_of(BOXED_ROOT, root));
  if (row != NULL) {
    moving = (struct moving_root){true, row->site, row->born};
    profiler_erase(&roots, row);
  }
  unlock();
  return moving;
}

void profiler_put_back(struct moving_root moving, void *root) {
  if (!moving.known || !lock())
    return;
  struct row *row = new_row(BOXED_ROOT, root);
  row->site = moving.site;
  row->born = moving.born;
  unlock();
}

void profiler_after_minor_scan(void) {
  enum { PREFETCH_AHEAD = 16 };
  if (!lock())
    return;
  accounts.minor_collections++;
  for (size_t i = 0; i < watch_count && !profiler_has_dropin(); i++) {
    if (i + PREFETCH_AHEAD < watch_count)
      __builtin_prefetch(watches[i + PREFETCH_AHEAD].slot);
    look_at(&watches[i]);
    watches[i].collected = true;
  }
  unlock();
}

void profiler_before_major_scan(const struct rbx_scan *scan) {
  if (!lock())
    return;
  accounts.major_cycles += scan->kind == RBX_SCAN_MARK;
  for (size_t i = 0; i < watch_count && !profiler_has_dropin(); i++) {
    look_at(&watches[i]);
    /* Another domain may have resumed, and registered a young value. */
    watches[i].collected |= !rbx_is_young(watches[i].seen);
    if (scan->kind == RBX_SCAN_OTHER)
      rbx_visit(scan, watches[i].seen, &watches[i].seen);
  }
  unlock();
}

/* A program that has done with OCaml may free the memory of roots that it never removed. */
static void look_at_those_left(void) {
  uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE), mapped = 0;
  for (size_t i = 0; i < watch_count; i++) {
    uintptr_t page = (uintptr_t)watches[i].slot & -page_size;
    if (watches[i].collected && (page == mapped || msync((void *)page, 1, MS_ASYNC) == 0)) {
      mapped = page;
      look_at(&watches[i]);
    }
  }
}

struct accounts profiler_close_ledger(void) {
  if (lock()) {
    closed = true;
    look_at_those_left();
    for (size_t i = 0; i < roots.room; i++)
      if (roots.rows[i].key != 0)
        end_lifetime(&roots.rows[i]);
    unlock();
  }
  return accounts;
}
