#include "checker/base/poison.h"

#include "checker/base/frame.h"
#include "checker/base/heap.h"

enum { REMEMBERED = 4096 };

/* A ring for each keeper, as frames would soon crowd out the other. */
static struct {
  _Atomic uint64_t count;
  struct poisoning items[REMEMBERED];
} logs[2];

void checker_poison(value *word, uintptr_t address, enum keeper keeper, const struct place *place) {
  logs[keeper].items[logs[keeper].count++ % REMEMBERED] = (struct poisoning){
      address, keeper, checker_frame.examination, checker_epoch, checker_compactions, *place};
  atomic_compare_exchange_strong((_Atomic uintptr_t *)word, &address, checker_flip(address));
}

bool checker_is_poisoned(uintptr_t address) {
  return checker_is_in_ocaml(checker_flip(address)) && !checker_is_in_ocaml(address);
}

/* A pointer is mostly followed upwards, but a block's header lies just below it. What an ended call
 * had in its frames can only have come here by a store, so it is the last resort. */
static uintptr_t distance(const struct poisoning *poisoning, uintptr_t address) {
  enum { DOWNWARDS = 16, OTHER_CALL = 1 << 20 };
  uintptr_t bytes = address - poisoning->address;
  if (address + sizeof(header_t) == poisoning->address)
    bytes = 0;
  else if (address < poisoning->address)
    bytes = -bytes * DOWNWARDS;
  if (poisoning->keeper == KEPT_IN_FRAME && poisoning->examination != checker_frame.examination)
    bytes += OTHER_CALL;
  return bytes;
}

/* Of two that are as near, a frame's comes before one in memory, and the later before the earlier.
 */
struct poisoning checker_poisoning_of(uintptr_t poisoned) {
  uintptr_t address = checker_flip(poisoned), least = (uintptr_t)1 << 30;
  struct poisoning nearest = {.address = address, .keeper = KEPT_IN_MEMORY};
  for (enum keeper keeper = KEPT_IN_FRAME; keeper <= KEPT_IN_MEMORY; keeper++) {
    uint64_t count = logs[keeper].count;
    for (uint64_t age = 1; age <= count && age <= REMEMBERED; age++) {
      const struct poisoning *poisoning = &logs[keeper].items[(count - age) % REMEMBERED];
      if (distance(poisoning, address) < least) {
        least = distance(poisoning, address);
        nearest = *poisoning;
      }
    }
  }
  return nearest;
}

/* An old block that only a frame knew of may have died too, but seldom within one call. */
bool checker_can_undo(const struct poisoning *poisoning) {
  if (poisoning->epoch == checker_epoch || checker_is_static(poisoning->address))
    return true;
  return poisoning->keeper == KEPT_IN_FRAME && poisoning->compactions == checker_compactions &&
         checker_is_in_major_heap(poisoning->address);
}
