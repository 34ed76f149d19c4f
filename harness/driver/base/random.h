/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef DRIVER_BASE_RANDOM_H
#define DRIVER_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

struct random {
  uint64_t state; /* any seed */
};

uint64_t random_next(struct random *);
uint64_t random_below(struct random *, uint64_t bound); /* bound > 0 */
double random_unit(struct random *);                    /* in [0, 1) */

/* Fills `order` with a random permutation of 0 .. count - 1. */
void random_permutation(struct random *, size_t *order, size_t count);

#endif
