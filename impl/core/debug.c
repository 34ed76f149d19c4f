/* Two bits for each word of memory that was ever a handle. They live apart from the strategy's
 * memory, so a handle is judged without being followed. */
#include "core/debug.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/strategy.h"

enum { SEEN = 1, LIVE = 2, WORDS_PER_BYTE = 4 };
enum { REGION_LOG_SIZE = 22, REGIONS = RBX_DEBUG ? 2048 : 1 }; /* handles may span 8 GiB */
enum { SHADOW_SIZE = (1 << REGION_LOG_SIZE) / sizeof(value) / WORDS_PER_BYTE };

/* Open addressing, on a region's number plus one; an entry is never removed. The shadows are static
 * so that recording a handle cannot run out of memory, and cost nothing until they are touched. */
static _Atomic uintptr_t region_numbers[REGIONS];
static _Atomic uint8_t shadows[REGIONS][SHADOW_SIZE];

_Noreturn static void report(const char *fault, const void *address) {
  fprintf(stderr, "%s: %s %p\n", rbx_strategy.description.name, fault, address);
  abort();
}

void rbx_check_failed(const char *condition, const char *file, int line) {
  fprintf(stderr, "%s: broken invariant at %s:%d: %s\n", rbx_strategy.description.name, file, line,
          condition);
  abort();
}

static _Atomic uint8_t *shadow_of(const value *slot) {
  uintptr_t number = ((uintptr_t)slot >> REGION_LOG_SIZE) + 1;
  for (size_t probe = 0; probe < REGIONS; probe++) {
    size_t i = (number + probe) % REGIONS;
    uintptr_t found = region_numbers[i];
    if ((found == 0 && atomic_compare_exchange_strong(&region_numbers[i], &found, number)) ||
        found == number)
      return shadows[i];
  }
  report("too many regions to record handle", slot);
}

/* Sets or clears bits of the handle's state, and returns what the state was. */
static unsigned update_state(const value *slot, unsigned set, unsigned clear) {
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
  if (update_state(slot, SEEN | LIVE, 0) & LIVE)
    report("create returned the live handle", slot);
}

void rbx_handle_modified(const value *slot) {
  require_live(update_state(slot, 0, 0), "modify of the deleted handle", slot);
}

void rbx_handle_deleted(const value *slot) {
  require_live(update_state(slot, 0, LIVE), "double delete of handle", slot);
}
