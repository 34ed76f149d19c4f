/* Two bits for each word of memory that was ever a handle. They live apart from the strategy's
 * memory, so a handle is judged without being followed. */
#include "core/debug.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/strategy.h"

enum { SEEN = 1, LIVE = 2, WORDS_PER_BYTE = 4 };
enum { REGION_LOG_SIZE = 22, REGIONS = 1 << 14 }; /* handles may be spread over 64 GiB */
enum { SHADOW_SIZE = (1 << REGION_LOG_SIZE) / sizeof(value) / WORDS_PER_BYTE };

/* Open addressing; an entry is never removed. */
static struct {
  _Atomic uintptr_t number; /* of the region, plus one */
  _Atomic uint8_t *_Atomic shadow;
} regions[REGIONS];

_Noreturn static void report(const char *fault, const void *address) {
  fprintf(stderr, "%s: %s %p\n", rbx_strategy.description.name, fault, address);
  abort();
}

void rbx_check_failed(const char *condition, const char *file, int line) {
  fprintf(stderr, "%s: broken invariant at %s:%d: %s\n", rbx_strategy.description.name, file, line,
          condition);
  abort();
}

/* A bare system call, so that this memory stays out of what tests count and make fail. */
static _Atomic uint8_t *new_shadow(const value *slot) {
  long address = syscall(SYS_mmap, NULL, (size_t)SHADOW_SIZE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, (off_t)0);
  if (address == -1)
    report("no memory to record handle", slot);
  return (_Atomic uint8_t *)address;
}

static _Atomic uint8_t *shadow_of(const value *slot) {
  uintptr_t number = ((uintptr_t)slot >> REGION_LOG_SIZE) + 1;
  for (size_t probe = 0; probe < REGIONS; probe++) {
    size_t i = (number + probe) % REGIONS;
    uintptr_t found = regions[i].number;
    if (found == 0 && atomic_compare_exchange_strong(&regions[i].number, &found, number))
      found = number;
    if (found != number)
      continue;
    _Atomic uint8_t *shadow = regions[i].shadow;
    if (shadow == NULL) {
      _Atomic uint8_t *fresh = new_shadow(slot);
      if (atomic_compare_exchange_strong(&regions[i].shadow, &shadow, fresh))
        return fresh;
      syscall(SYS_munmap, fresh, (size_t)SHADOW_SIZE);
    }
    return shadow;
  }
  report("too many regions to record handle", slot);
}

/* Sets or clears bits of the handle's state, and returns what the state was. */
static unsigned update(const value *slot, unsigned set, unsigned clear) {
  if ((uintptr_t)slot % sizeof(value) != 0)
    return 0;
  size_t word = (uintptr_t)slot % (1 << REGION_LOG_SIZE) / sizeof(value);
  unsigned shift = word % WORDS_PER_BYTE * 2;
  _Atomic uint8_t *byte = &shadow_of(slot)[word / WORDS_PER_BYTE];
  unsigned before = set ? atomic_fetch_or(byte, (uint8_t)(set << shift))
                        : atomic_fetch_and(byte, (uint8_t) ~(clear << shift));
  return before >> shift & (SEEN | LIVE);
}

static void require_live(unsigned state, const char *fault, const value *slot) {
  if (!(state & LIVE))
    report(state & SEEN ? fault : "foreign handle", slot);
}

void rbx_handle_created(const value *slot) {
  if (update(slot, SEEN | LIVE, 0) & LIVE)
    report("create returned the live handle", slot);
}

void rbx_handle_modified(const value *slot) {
  require_live(update(slot, 0, 0), "modify of the deleted handle", slot);
}

void rbx_handle_deleted(const value *slot) {
  require_live(update(slot, 0, LIVE), "double delete of handle", slot);
}
