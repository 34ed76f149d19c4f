#include "checker/rules/c_memory.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "checker/base/sampling.h"
#include "journal/lock.h"
#include "journal/table.h"

enum { LARGEST = 4 << 20, MOST_BYTES = 32 << 20, FIRST_BLOCKS = 16 };

/* It guards all below. Each new block takes the next item that is not live. */
static atomic_bool locked;
static struct guarded {
  enum { UNUSED, LIVE, FREED } state;
  enum c_contents contents;
  bool was_held;
  uintptr_t start;
  size_t size, birth;
  struct place origin, freed; /* the first is its malloc, and later its last holder */
} items[MOST_GUARDED];
static size_t next_item, live_count, bytes;
static struct table by_page;
static _Atomic uintptr_t lowest = UINTPTR_MAX, highest;

static _Thread_local struct expected {
  uint32_t count;
  uintptr_t caller;
  enum c_contents contents;
} expected;

static void lock(void) { tool_lock(&locked); }
static void unlock(void) { tool_unlock(&locked); }

/* A fork takes this lock before the registry's, as a visit does. */
__attribute__((constructor(104))) static void follow_forks(void) {
  pthread_atfork(lock, unlock, unlock);
}

static size_t in_pages(size_t size) { return (size + PAGE - 1) & -(size_t)PAGE; }
static bool may_be_guarded(uintptr_t address) { return lowest <= address && address < highest; }

static struct guarded *find(uintptr_t address) {
  const struct row *row = tool_find(&by_page, address / PAGE);
  return row != NULL ? &items[row->site] : NULL;
}

static void evict(struct guarded *item, const struct allocator *allocator) {
  for (size_t offset = 0; offset < item->size; offset += PAGE)
    tool_erase(&by_page, tool_find(&by_page, (item->start + offset) / PAGE));
  if (mprotect((void *)item->start, in_pages(item->size), PROT_READ | PROT_WRITE) == 0)
    allocator->free((void *)item->start);
  bytes -= in_pages(item->size);
  item->state = UNUSED;
}

static struct guarded *make_room(size_t size, const struct allocator *allocator) {
  for (size_t tries = 0; tries < MOST_GUARDED; tries++) {
    struct guarded *item = &items[next_item++ % MOST_GUARDED];
    if (item->state == FREED)
      evict(item, allocator);
    if (item->state == UNUSED && bytes + size <= MOST_BYTES)
      return item;
  }
  return NULL;
}

static void *guard(struct guarded wanted, const struct allocator *allocator) {
  size_t size = in_pages(wanted.size);
  struct guarded *item = make_room(size, allocator);
  void *block;
  if (item == NULL || allocator->allocate_aligned(&block, PAGE, size) != 0)
    return NULL;
  *item = wanted;
  item->start = (uintptr_t)block;
  item->birth = next_item;
  for (size_t offset = 0; offset < size; offset += PAGE) {
    struct row *row = tool_insert(&by_page, (item->start + offset) / PAGE);
    if (row == NULL) /* an earlier block was freed behind our back */
      row = tool_find(&by_page, (item->start + offset) / PAGE);
    row->site = (uint32_t)(item - items);
  }
  if (item->start < lowest)
    lowest = item->start;
  if (item->start + size > highest)
    highest = item->start + size;
  live_count++;
  bytes += size;
  return memset(block, 0, wanted.size);
}

void checker_expect_mallocs(uint32_t count, uintptr_t return_address, enum c_contents contents) {
  expected = (struct expected){count, return_address, contents};
}

/* The second half of the items is kept for the first times of cases that are yet to come. */
static bool is_due(uint64_t count) {
  if (live_count > MOST_GUARDED / 2 && count > FIRST_TIMES)
    return false;
  return count <= FIRST_BLOCKS ||
         (checker_by_chance(count, count / FIRST_BLOCKS) && checker_is_due(count));
}

bool checker_is_stubs_malloc(uintptr_t return_address) {
  if (checker_frame.in_ocaml || !checker_frame.is_programs || checker_is_reading_stack)
    return false;
  if (expected.count > 0)
    return expected.contents == ANY_CONTENTS;
  return !checker_is_runtime(checker_caller(return_address) - 1);
}

void *checker_guarded_malloc(size_t size, uintptr_t return_address,
                             const struct allocator *allocator) {
  enum c_contents contents = ANY_CONTENTS;
  uintptr_t caller = checker_caller(return_address);
  if (checker_frame.in_ocaml || checker_is_reading_stack)
    return NULL;
  if (expected.count > 0) {
    expected.count--;
    caller = expected.caller;
    contents = expected.contents;
  } else if (!checker_frame.is_programs || checker_is_runtime(caller - 1)) {
    return NULL;
  }
  if (size == 0 || size > LARGEST || live_count == MOST_GUARDED ||
      !is_due(checker_count(OF_MALLOC, caller, checker_frame.stub)))
    return NULL;
  int64_t start = checker_now();
  struct guarded wanted = {.state = LIVE, .contents = contents, .size = size};
  wanted.origin = checker_place(caller, checker_running_stub(), NULL);
  if (wanted.origin.spared & SPARES_FREED)
    return NULL;
  lock();
  void *block = guard(wanted, allocator);
  unlock();
  checker_charge(start);
  return block;
}

/* It stays the same until the block is freed. */
static struct guarded *item_of(const void *block) {
  uintptr_t address = (uintptr_t)block;
  if (address % PAGE != 0 || !may_be_guarded(address))
    return NULL;
  lock();
  struct guarded *item = find(address);
  unlock();
  return item;
}

size_t checker_guarded_size(const void *block) {
  const struct guarded *item = item_of(block);
  return item != NULL ? in_pages(item->size) : 0;
}

bool checker_guarded_free(void *block) {
  struct guarded *item = item_of(block);
  if (item == NULL)
    return false;
  int64_t start = checker_now();
  struct place here = checker_here("free");
  lock();
  if (item->state == FREED) {
    checker_report_with_origin("freed_twice", here, item->freed, item->origin);
  } else {
    item->state = FREED;
    item->freed = here;
    live_count--;
    mprotect(block, in_pages(item->size), PROT_NONE);
  }
  unlock();
  checker_charge(start);
  return true;
}

/* The block still has its contents. */
bool checker_explain_freed_access(uintptr_t address) {
  if (!may_be_guarded(address))
    return false;
  struct place here = checker_here(NULL);
  lock();
  const struct guarded *item = find(address);
  bool is_open = item != NULL && item->state == FREED &&
                 mprotect((void *)item->start, in_pages(item->size), PROT_READ | PROT_WRITE) == 0;
  if (is_open)
    checker_report_with_origin("used_after_free", here, item->freed, item->origin);
  unlock();
  return is_open;
}

void checker_note_holders(const struct blocks *blocks, const struct place *place) {
  for (size_t i = 0; i < blocks->count; i++) {
    value block = blocks->items[i];
    if (Tag_val(block) != Custom_tag && Tag_val(block) != Abstract_tag)
      continue;
    for (size_t j = 0; j < checker_first_fields(block); j++) {
      if (!may_be_guarded((uintptr_t)Field(block, j)))
        continue;
      lock();
      struct guarded *item = find((uintptr_t)Field(block, j));
      if (item != NULL) {
        item->was_held = true;
        item->origin = *place;
      }
      unlock();
    }
  }
}

void checker_visit_c_memory(size_t most, void (*visit)(uintptr_t start, size_t size, const void *),
                            const void *data) {
  lock();
  for (size_t age = 1; age <= MOST_GUARDED && age <= next_item && age <= most; age++) {
    const struct guarded *item = &items[(next_item - age) % MOST_GUARDED];
    if (item->state == LIVE && item->contents == ANY_CONTENTS)
      visit(item->start, item->size, data);
  }
  unlock();
}

bool checker_find_c_block(uintptr_t address, struct c_block *block) {
  if (!may_be_guarded(address))
    return false;
  lock();
  const struct guarded *item = find(address);
  bool is_found = item != NULL && item->state == LIVE && address <= item->start + item->size;
  if (is_found)
    *block = (struct c_block){(size_t)(item - items), item->birth, item->start, item->size,
                              item->was_held};
  unlock();
  return is_found;
}

struct place checker_origin_of(const struct c_block *block) {
  lock();
  struct place origin = items[block->number].origin;
  unlock();
  return origin;
}
