/* Takes the samples that a run still owes, on this machine. */
#ifndef DRIVER_RUN_ROUNDS_H
#define DRIVER_RUN_ROUNDS_H

#include "driver/run/ledger.h"
#include "driver/run/programs.h"
#include "driver/run/store.h"

struct bench {
  const struct plan *plan;
  const struct programs *programs;
  const struct store *store;
  struct ledger *ledger;
  const char *host;
};

/* The timed rounds, then the probe's, then those that --precision asks for. */
void run_rounds(const struct bench *);

#endif
