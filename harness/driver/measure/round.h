/* One round of one job: each strategy of a case once, on each compiler. */
#ifndef DRIVER_MEASURE_ROUND_H
#define DRIVER_MEASURE_ROUND_H

#include "driver/measure/ledger.h"
#include "driver/store/store.h"

struct bench {
  const struct store *store;
  const struct programs *programs;
  struct ledger *ledger;
  const char *host;
  double memory; /* the bytes that the programs of a round may hold together */
};

/* Takes and stores those of its samples that are owed. */
void run_round(const struct bench *, size_t job, enum pass, int round);

#endif
