/* Allocation that fails on demand, for scenarios/faults.ml. build.mk renames the strategy's calls
 * of malloc and the like to these functions; the runtime's own calls are left alone. */
#include "stubs.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

/* How many more allocations this thread may make; negative for any number. */
static _Thread_local long allowance = -1;
static _Thread_local long refusals;

STUB(allow_allocations, value count) {
  allowance = Long_val(count);
  return Val_unit;
}

STUB(refusals, value unit) { return Val_long(refusals); }

static bool granted(void) {
  if (allowance > 0)
    allowance--;
  else if (allowance == 0) {
    refusals++;
    errno = ENOMEM;
    return false;
  }
  return true;
}

#define FALLIBLE(type, name, parameters, arguments, failure)                                       \
  type fallible_##name parameters;                                                                 \
  type fallible_##name parameters { return granted() ? name arguments : (failure); }

/* NOLINTBEGIN(bugprone-macro-parentheses) */
FALLIBLE(void *, malloc, (size_t size), (size), NULL)
FALLIBLE(void *, calloc, (size_t count, size_t size), (count, size), NULL)
FALLIBLE(void *, realloc, (void *old, size_t size), (old, size), NULL)
FALLIBLE(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NULL)
FALLIBLE(int, posix_memalign, (void **result, size_t alignment, size_t size),
         (result, alignment, size), ENOMEM)
FALLIBLE(void *, mmap, (void *at, size_t size, int protection, int flags, int file, off_t offset),
         (at, size, protection, flags, file, offset), MAP_FAILED)
/* NOLINTEND(bugprone-macro-parentheses) */
