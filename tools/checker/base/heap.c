#include "checker/base/heap.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "checker/base/closed_pages.h"
#include "journal/session.h"
#include "journal/table.h"

/* Below this an address could be any count or size. A position-independent executable has none. */
static const uintptr_t LOWEST_ADDRESS = (uintptr_t)1 << 32, HIGHEST_ADDRESS = (uintptr_t)1 << 47;

/* One for each module. The linker's table ends with an empty one; ours is in order. */
struct segment {
  uintptr_t start, end;
};
extern const struct segment caml_data_segments[];
static struct segment *segments;
static size_t segment_count;

static int by_start(const void *first, const void *second) {
  const struct segment *a = first, *b = second;
  return (a->start > b->start) - (a->start < b->start);
}

void checker_find_static_data(void) {
  size_t count = 0;
  while (caml_data_segments[count].start != 0)
    count++;
  segments = tool_reserve(count * sizeof *segments);
  memcpy(segments, caml_data_segments, count * sizeof *segments);
  qsort(segments, count, sizeof *segments, by_start);
  segment_count = count;
  if (segments[0].start < LOWEST_ADDRESS)
    tool_journal->remarks[REMARK_LOW_ADDRESSES] = true;
}

bool checker_is_static(uintptr_t address) {
  if (segment_count == 0 || address < segments[0].start ||
      address > segments[segment_count - 1].end)
    return false;
  size_t low = 0, high = segment_count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (address < segments[middle].start)
      high = middle;
    else
      low = middle;
  }
  return address <= segments[low].end;
}

void checker_visit_outside_static(uintptr_t start, uintptr_t end,
                                  void (*visit)(uintptr_t start, uintptr_t end)) {
  for (size_t i = 0; i < segment_count && segments[i].start < end; i++) {
    if (start < segments[i].start)
      visit(start, segments[i].start);
    if (start < segments[i].end)
      start = segments[i].end;
  }
  if (start < end)
    visit(start, end);
}

static bool is_in_minor_heap(uintptr_t address) {
  struct rbx_young_range young = rbx_young_range();
  return address - young.start < young.size;
}

bool checker_is_in_ocaml(uintptr_t address) {
  return address < HIGHEST_ADDRESS && segment_count > 0 &&
         (is_in_minor_heap(address) || checker_is_static(address) ||
          checker_is_in_major_heap(address));
}

/* The constants that Callback.register was given. Past so many, any constant is taken for one. */
enum { MOST_NAMED = 4096 };
static _Atomic uintptr_t named[MOST_NAMED];
static _Atomic size_t named_count;

WRAP(value, caml_register_named_value, value name, value v) {
  if (Is_block(v) && checker_is_static((uintptr_t)v))
    named[named_count++ % MOST_NAMED] = (uintptr_t)v;
  return __real_caml_register_named_value(name, v);
}

static bool is_named(uintptr_t address) {
  for (size_t i = 0; i < named_count; i++)
    if (i == MOST_NAMED || named[i] == address)
      return true;
  return false;
}

/* The bounds of the minor heap, which a program may keep, are no block's address. */
bool checker_may_move(uintptr_t address) {
  if (address < LOWEST_ADDRESS || address >= HIGHEST_ADDRESS)
    return false;
  if (is_in_minor_heap(address)) {
    bool is_unused = (uintptr_t)Caml_state->young_start <= address &&
                     address <= (uintptr_t)Caml_state->young_ptr;
    return !is_unused && address != rbx_young_range().start && !checker_is_closed(address);
  }
  if (!checker_old_values_may_move())
    return false;
  if (checker_is_static(address))
    return !is_named(address);
  return checker_is_in_major_heap(address);
}

bool checker_read_words(uintptr_t address, uintptr_t *words, size_t count) {
  int error = errno;
  size_t size = count * sizeof *words;
  struct iovec to = {words, size}, from = {(void *)address, size};
  ssize_t length = process_vm_readv(getpid(), &to, 1, &from, 1, 0);
  bool is_forbidden = length < 0 && errno != EFAULT; /* by a sandbox */
  if (is_forbidden)
    memcpy(words, (const void *)address, size);
  errno = error;
  return is_forbidden || length == (ssize_t)size;
}
