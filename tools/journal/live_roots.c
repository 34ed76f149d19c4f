#include "journal/live_roots.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "journal/lock.h"
#include "journal/session.h"
#include "journal/table.h"

/* A plain root. From its first collection on it holds no young value, so only a compaction or
 * the program can change it. `seen` follows it through compactions, which leaves the program. */
struct watch {
  value *slot, seen;
  uint32_t site;
  bool collected;
};

/* It guards all below, and this process's sites in the journal. */
static atomic_bool locked;
static bool closed;
static uint64_t minor_collections;
static struct table roots, site_numbers;
static struct watch *watches;
static uint32_t *own_sites;
static size_t watch_count, watch_room, own_site_count, own_site_room;

/* Sites before this one are a parent's. Their roots, the runtime's, and those for which the journal
 * had no site left, are counted where nobody looks. */
static uint64_t first_own_site;
static struct journal_site discarded;

static struct journal_site *site_at(uint32_t number) {
  return first_own_site <= number && number < JOURNAL_SITES ? &tool_journal->sites[number]
                                                            : &discarded;
}

static void unlock(void) { tool_unlock(&locked); }

/* False, and not held, once the lifetimes have been ended. */
static bool lock(void) {
  tool_lock(&locked);
  if (!closed)
    return true;
  unlock();
  return false;
}

static void before_fork(void) { tool_lock(&locked); }

static void in_child(void) {
  first_own_site = tool_journal->site_count;
  site_numbers = (struct table){0};
  own_site_count = 0;
  unlock();
}

__attribute__((constructor(102))) static void follow_forks(void) {
  pthread_atfork(before_fork, unlock, in_child);
}

static uint64_t key_of(enum root_kind kind, const void *address) {
  return (uint64_t)(uintptr_t)address << 2 | kind;
}

/* A stub that ends with a jump seems to be the caml_c_call that called it. */
static bool is_runtimes_own(uintptr_t call) {
  return tool_is_runtime(call) && strstr(tool_function_name(call), "caml_c_call") == NULL;
}

static uint32_t new_site(enum root_kind kind, uintptr_t return_address, const uint64_t *callers) {
  if (is_runtimes_own(return_address - 1))
    return JOURNAL_SITES;
  uint64_t number = tool_journal->site_count++;
  if (number >= JOURNAL_SITES) {
    tool_journal->remarks[REMARK_LOST_ENTRIES] = true;
    return JOURNAL_SITES;
  }
  struct journal_site *site = &tool_journal->sites[number];
  site->kind = kind;
  site->address = tool_file_address(return_address - 1);
  if (callers != NULL) {
    memcpy(site->callers, callers, sizeof site->callers);
    return (uint32_t)number;
  }
  own_sites = tool_with_room(own_sites, &own_site_room, own_site_count, sizeof *own_sites);
  return own_sites[own_site_count++] = (uint32_t)number;
}

static uint32_t site_number(enum root_kind kind, uintptr_t return_address,
                            const uint64_t *callers) {
  uint64_t key = key_of(kind, (void *)return_address);
  for (size_t i = 0; callers != NULL && i < JOURNAL_DEPTH; i++)
    key = tool_mix(key, callers[i]);
  struct row *row = tool_find(&site_numbers, key);
  if (row == NULL) {
    row = tool_insert(&site_numbers, key);
    row->site = new_site(kind, return_address, callers);
  }
  return row->site;
}

static void look_at(struct watch *watch) {
  value now = *watch->slot;
  if (now == watch->seen)
    return;
  site_at(watch->site)->assigned |= watch->collected;
  watch->seen = now;
}

static void stop_watching(uint32_t number) {
  if (watches[number].collected)
    look_at(&watches[number]);
  watches[number] = watches[--watch_count];
  tool_find(&roots, key_of(PLAIN_ROOT, watches[number].slot))->watch = number;
}

static void end_lifetime(const struct row *root) {
  struct journal_site *site = site_at(root->site);
  uint64_t lifetime = minor_collections - root->born;
  if (lifetime > site->longest_lifetime)
    site->longest_lifetime = lifetime;
}

/* NULL for a global root that is registered twice. A boxroot whose address comes again was ended by
 * a teardown, and counts as left. */
static struct row *new_row(enum root_kind kind, void *root) {
  struct row *row = tool_insert(&roots, key_of(kind, root));
  if (row == NULL && kind == BOXED_ROOT) {
    row = tool_find(&roots, key_of(kind, root));
    end_lifetime(row);
  }
  return row;
}

uint64_t tool_root_made(enum root_kind kind, void *root, uintptr_t return_address) {
  uint64_t made = 0;
  if (!lock())
    return made;
  struct row *row = new_row(kind, root);
  if (row != NULL) {
    row->born = minor_collections;
    row->site = site_number(kind, return_address, NULL);
    struct journal_site *site = site_at(row->site);
    made = ++site->made;
    if (++site->live > site->peak)
      site->peak = site->live;
    if (kind == PLAIN_ROOT) {
      watches = tool_with_room(watches, &watch_room, watch_count, sizeof *watches);
      row->watch = (uint32_t)watch_count++;
      watches[row->watch] = (struct watch){.slot = root, .site = row->site};
    }
  }
  unlock();
  return made;
}

void tool_roots_made_for(enum root_kind kind, uintptr_t return_address,
                         const uint64_t callers[JOURNAL_DEPTH], uint64_t count) {
  if (!lock())
    return;
  site_at(site_number(kind, return_address, callers))->made += count;
  unlock();
}

void tool_root_ends(enum root_kind kind, void *root) {
  if (!lock())
    return;
  struct row *row = tool_find(&roots, key_of(kind, root));
  if (row != NULL) {
    if (kind == PLAIN_ROOT)
      stop_watching(row->watch);
    end_lifetime(row);
    site_at(row->site)->live--;
    tool_erase(&roots, row);
  }
  unlock();
}

struct moving_root tool_take_out(void *root) {
  struct moving_root moving = {0};
  if (!lock())
    return moving;
  struct row *row = tool_find(&roots, key_of(BOXED_ROOT, root));
  if (row != NULL) {
    moving = (struct moving_root){true, row->site, row->born};
    tool_erase(&roots, row);
  }
  unlock();
  return moving;
}

void tool_put_back(struct moving_root moving, void *root) {
  if (!moving.known || !lock())
    return;
  struct row *row = new_row(BOXED_ROOT, root);
  row->site = moving.site;
  row->born = moving.born;
  unlock();
}

void tool_after_minor_scan(void) {
  enum { PREFETCH_AHEAD = 16 };
  if (!lock())
    return;
  minor_collections++;
  tool_journal->minor_collections++;
  for (size_t i = 0; i < own_site_count; i++)
    site_at(own_sites[i])->lifetimes += site_at(own_sites[i])->live;
  for (size_t i = 0; i < watch_count && !tool_journal->remarks[REMARK_REDIRECTED]; i++) {
    if (i + PREFETCH_AHEAD < watch_count)
      __builtin_prefetch(watches[i + PREFETCH_AHEAD].slot);
    look_at(&watches[i]);
    watches[i].collected = true;
  }
  unlock();
}

void tool_before_major_scan(const struct rbx_scan *scan) {
  if (!lock())
    return;
  tool_journal->major_cycles += scan->kind == RBX_SCAN_MARK;
  for (size_t i = 0; i < watch_count && !tool_journal->remarks[REMARK_REDIRECTED]; i++) {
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

void tool_end_lifetimes(void) {
  if (lock()) {
    closed = true;
    look_at_those_left();
    for (size_t i = 0; i < roots.room; i++)
      if (roots.rows[i].key != 0)
        end_lifetime(&roots.rows[i]);
    unlock();
  }
}
