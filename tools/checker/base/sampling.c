#include "checker/base/sampling.h"

#include <stdatomic.h>
#include <time.h>

#include "journal/session.h"
#include "journal/table.h"

enum { CASES = 1 << 19, MOST_PROBES = 64, MILLISECOND = 1000000 };

static _Atomic int64_t started_at, spent;

/* NULL if there is no room. */
static _Atomic uint64_t *count_of(enum counter counter, uint64_t first, uint64_t second) {
  static struct { _Atomic uint64_t key, count; } cases[CASES];
  uint64_t key = tool_mix(tool_mix(first, counter), second);
  for (size_t probe = 0; probe < MOST_PROBES; probe++) {
    size_t i = ((key >> 32) + probe) % CASES;
    uint64_t found = atomic_load_explicit(&cases[i].key, memory_order_relaxed);
    if (found == 0 && atomic_compare_exchange_strong(&cases[i].key, &found, key))
      found = key;
    if (found == key)
      return &cases[i].count;
  }
  tool_journal->remarks[REMARK_LOST_ENTRIES] = true;
  return NULL;
}

/* Threads may lose each other's additions, but not a case's first. */
uint64_t checker_count(enum counter counter, uint64_t first, uint64_t second) {
  _Atomic uint64_t *count = count_of(counter, first, second);
  if (count == NULL)
    return UINT32_MAX;
  uint64_t next = atomic_load_explicit(count, memory_order_relaxed) + 1;
  atomic_store_explicit(count, next, memory_order_relaxed);
  return next;
}

bool checker_was_counted(enum counter counter, uint64_t first, uint64_t second) {
  const _Atomic uint64_t *count = count_of(counter, first, second);
  return count != NULL && *count > 0;
}

static int64_t time_by(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* By processor time, so that a busy machine does not make the checker do less. */
int64_t checker_now(void) { return time_by(CLOCK_THREAD_CPUTIME_ID); }
void checker_charge(int64_t start) { spent += checker_now() - start; }
void checker_start_sampling(void) { started_at = time_by(CLOCK_MONOTONIC); }

bool checker_by_chance(uint64_t count, uint64_t odds) {
  return (tool_mix(tool_mix(count, odds), 0) >> 24) % odds == 0;
}

/* First times may take half of the run, and the others a quarter. So they cannot starve the first.
 */
bool checker_can_afford(uint64_t count) {
  int64_t elapsed = time_by(CLOCK_MONOTONIC) - started_at;
  if (count <= FIRST_TIMES)
    return spent < 50 * MILLISECOND + elapsed / 2;
  return spent < 10 * MILLISECOND + elapsed / 4;
}

bool checker_is_due(uint64_t count) {
  enum { STEADY_TIMES = 64 };
  if (count <= FIRST_TIMES)
    return started_at != 0;
  return checker_by_chance(count, 1 + count / STEADY_TIMES) && started_at != 0 &&
         checker_can_afford(count);
}
