/* A handle is handed out again only long after its delete, so that a deleted one can be told. Some
 * roots have a page to themselves, which their delete closes: boxroot_get is a plain load, and only
 * a fault shows it. */
#include "checker/rules/boxroots.h"

#include <boxroot.h>
#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "checker/rules/lock.h"
#include "checker/rules/values.h"
#include "journal/live_roots.h"
#include "journal/lock.h"
#include "journal/session.h"
#include "journal/table.h"

enum { PAGED_ROOTS = 4096, MOST_ROOTS = 1 << 27 };

struct cell {
  value slot; /* unless it has a page */
  enum { LIVE, DELETED, TORN_DOWN } state;
  bool is_listed, is_closed;
  uintptr_t called_at, called_in; /* its create, and later its delete */
  struct cell *next_deleted, *next_young;
};

/* The cells from `first` up to `end` have been used. The deleted ones wait in a queue. */
struct pool {
  size_t first, end, most, least_waiting;
  size_t waiting;
  struct cell *oldest, *newest;
};

/* It guards all below, but a scan reads cells without it: its visits may run finalisers. */
static atomic_bool locked;
static struct cell *_Atomic cells;
static char *_Atomic pages;
static struct pool paged = {0, 0, PAGED_ROOTS, PAGED_ROOTS / 4, 0, NULL, NULL},
                   packed = {PAGED_ROOTS, PAGED_ROOTS, MOST_ROOTS, 1 << 16, 0, NULL, NULL};
static struct cell *young;
static _Atomic int status = BOXROOT_NOT_SETUP, scans;

static void lock(void) { tool_lock(&locked); }
static void unlock(void) { tool_unlock(&locked); }

__attribute__((constructor(103))) static void follow_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

static bool is_boxroot_page(uintptr_t address) {
  return pages != NULL && address - (uintptr_t)pages < (uintptr_t)PAGED_ROOTS * PAGE;
}

static struct cell *cell_at(uintptr_t address) {
  if (is_boxroot_page(address))
    return &cells[(address - (uintptr_t)pages) / PAGE];
  if (cells == NULL || address - (uintptr_t)cells >= MOST_ROOTS * sizeof(struct cell))
    tool_give_up("it uses a boxroot that no call of boxroot_create in the executable made");
  return (struct cell *)address;
}

static value *slot_of(struct cell *cell) {
  return cell < cells + PAGED_ROOTS ? (value *)(pages + (cell - cells) * PAGE) : &cell->slot;
}

static struct place last_call_on(const struct cell *cell) {
  return checker_place(cell->called_at, cell->called_in, NULL);
}

static void note_call(struct cell *cell, void *return_address) {
  cell->called_at = checker_caller((uintptr_t)return_address);
  cell->called_in = checker_running_stub();
}

void checker_refuse_deleted_boxroot(uintptr_t address) {
  if (is_boxroot_page(address))
    checker_stop("boxroot_read", checker_here(NULL), last_call_on(cell_at(address)));
}

static struct cell *take(struct pool *pool) {
  if (pool->waiting <= pool->least_waiting)
    return pool->end < pool->most ? &cells[pool->end++] : NULL;
  struct cell *cell = pool->oldest;
  pool->oldest = cell->next_deleted;
  pool->waiting--;
  if (cell->is_closed && mprotect(slot_of(cell), PAGE, PROT_READ | PROT_WRITE) != 0)
    tool_give_up("the system will not open a page again");
  cell->is_closed = false;
  return cell;
}

static void store(struct cell *cell, value v) {
  *slot_of(cell) = v;
  if (!rbx_is_young(v) || cell->is_listed)
    return;
  cell->is_listed = true;
  cell->next_young = young;
  young = cell;
}

/* A page costs microseconds, so a site's first roots get one, and ever fewer of the rest. */
static bool deserves_page(uintptr_t caller) {
  enum { FIRST_ROOTS = 256 };
  uint64_t count = checker_count(OF_BOXROOT, caller, checker_frame.stub);
  return checker_by_chance(count, 1 + count / FIRST_ROOTS);
}

#define IN_PLACE_OF(result, name, ...)                                                             \
  result our_##name(__VA_ARGS__);                                                                  \
  result our_##name(__VA_ARGS__)

IN_PLACE_OF(boxroot, boxroot_create, value v) {
  void *return_address = __builtin_return_address(0);
  if (checker_lacks_lock("boxroot_create", (uintptr_t)return_address) ||
      status == BOXROOT_TORE_DOWN) {
    errno = EPERM;
    return NULL;
  }
  checker_check_root(&v, "boxroot_create");
  bool wants_page = deserves_page((uintptr_t)return_address);
  lock();
  if (cells == NULL) {
    cells = tool_reserve(MOST_ROOTS * sizeof(struct cell));
    pages = tool_reserve((size_t)PAGED_ROOTS * PAGE);
  }
  struct cell *cell = wants_page ? take(&paged) : NULL;
  if (cell == NULL && (cell = take(&packed)) == NULL)
    tool_give_up("more than 134 million live boxroots");
  status = BOXROOT_RUNNING;
  store(cell, v);
  cell->state = LIVE;
  note_call(cell, return_address);
  tool_root_made(BOXED_ROOT, cell, cell->called_at);
  unlock();
  return (boxroot)slot_of(cell);
}

IN_PLACE_OF(bool, boxroot_modify, boxroot *root, value v) {
  struct cell *cell = cell_at((uintptr_t)*root);
  if (checker_lacks_lock("boxroot_modify", (uintptr_t)__builtin_return_address(0)) ||
      cell->state == TORN_DOWN) {
    errno = EPERM;
    return false;
  }
  checker_check_root(&v, "boxroot_modify");
  if (cell->state == DELETED)
    checker_stop("boxroot_modified", checker_here("boxroot_modify"), last_call_on(cell));
  lock();
  store(cell, v);
  unlock();
  return true;
}

/* A page stays open if a scan may be at work on it. */
static void close_page(struct cell *cell) {
  if (checker_lock_note != LOCK_HELD || !checker_may_hold_lock() || !checker_is_alone() ||
      scans > 0)
    return;
  cell->is_closed = mprotect(slot_of(cell), PAGE, PROT_NONE) == 0;
}

IN_PLACE_OF(void, boxroot_delete, boxroot root) {
  if (root == NULL)
    return;
  struct cell *cell = cell_at((uintptr_t)root);
  lock();
  if (cell->state == DELETED) {
    checker_report("boxroot_deleted", checker_here("boxroot_delete"), last_call_on(cell));
  } else {
    struct pool *pool = cell < cells + PAGED_ROOTS ? &paged : &packed;
    tool_root_ends(BOXED_ROOT, cell);
    note_call(cell, __builtin_return_address(0));
    cell->state = DELETED;
    *(pool->waiting++ == 0 ? &pool->oldest : &pool->newest->next_deleted) = cell;
    pool->newest = cell;
    if (pool == &paged)
      close_page(cell);
  }
  unlock();
}

IN_PLACE_OF(bool, boxroot_setup, void) {
  status = BOXROOT_RUNNING;
  return true;
}

IN_PLACE_OF(void, boxroot_setup_systhreads, void) { status = BOXROOT_RUNNING; }
IN_PLACE_OF(int, boxroot_status, void) { return status; }

static void tear_down(const struct pool *pool) {
  for (struct cell *cell = cells + pool->first; cell < cells + pool->end; cell++)
    if (cell->state == LIVE)
      cell->state = TORN_DOWN;
}

IN_PLACE_OF(void, boxroot_teardown, void) {
  lock();
  status = BOXROOT_TORE_DOWN;
  tear_down(&paged);
  tear_down(&packed);
  unlock();
}

static void visit(const struct rbx_scan *scan, struct cell *cell) {
  if (cell->state == LIVE)
    rbx_visit(scan, *slot_of(cell), slot_of(cell));
}

void checker_scan_boxroots(const struct rbx_scan *scan) {
  scans++;
  if (scan->kind == RBX_SCAN_MINOR) {
    for (; young != NULL; young = young->next_young) {
      young->is_listed = false;
      visit(scan, young);
    }
  } else {
    for (size_t i = paged.first; i < paged.end; i++)
      visit(scan, &cells[i]);
    for (size_t i = packed.first; i < packed.end; i++)
      visit(scan, &cells[i]);
  }
  scans--;
}
