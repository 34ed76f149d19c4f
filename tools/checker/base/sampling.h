/* When the costly rules apply. A *case* is whatever a rule counts by, such as a call site. Its
 * first times are always due, and later ones by a chance that falls, while there is time to spare.
 * Any thread may call these. */
#ifndef CHECKER_BASE_SAMPLING_H
#define CHECKER_BASE_SAMPLING_H

#include <stdbool.h>
#include <stdint.h>

/* Keeps apart the counts that rules keep for one address. */
enum counter {
  OF_STUB,
  OF_POINT,
  OF_MALLOC,
  OF_BOXROOT,
  OF_ASSIGNMENTS,
  OF_RESULT,
  OF_FAILURE,
  OF_RAISE,
  OF_STRAY_CALL
};

/* Adds one to the case's count, and gives that. */
uint64_t checker_count(enum counter, uint64_t first, uint64_t second);
bool checker_was_counted(enum counter, uint64_t first, uint64_t second);

enum { FIRST_TIMES = 2 };

/* Until the first is called, nothing is due. */
void checker_start_sampling(void);
bool checker_is_due(uint64_t count);

/* True once in `odds` times, and the same in each run. */
bool checker_by_chance(uint64_t count, uint64_t odds);

/* For work that takes as long as the heap is large, even a first time must be afforded. */
bool checker_can_afford(uint64_t count);

/* Charges the time since `start`, which the first gave, to the checker. */
int64_t checker_now(void);
void checker_charge(int64_t start);

#endif
