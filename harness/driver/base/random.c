#include "driver/base/base.h"

uint64_t random_next(struct random *random) {
  random->state += UINT64_C(0x9e3779b97f4a7c15);
  uint64_t bits = random->state;
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

uint64_t random_below(struct random *random, uint64_t bound) { return random_next(random) % bound; }

double random_unit(struct random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }

void random_permutation(struct random *random, size_t *order, size_t count) {
  for (size_t i = 0; i < count; i++) {
    size_t other = random_below(random, i + 1);
    order[i] = other == i ? i : order[other];
    order[other] = i;
  }
}
