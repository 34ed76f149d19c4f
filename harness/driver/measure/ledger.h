/* What has been measured and what is still owed. It learns only from samples, so those of an
   interrupted run bring it to where that run stopped. */
#ifndef DRIVER_MEASURE_LEDGER_H
#define DRIVER_MEASURE_LEDGER_H

#include "driver/store/samples.h"

#include <limits.h>

/* One strategy in one case. */
struct account {
  unsigned char done[PASS_COUNT][MAX_ROUNDS / CHAR_BIT + 1]; /* a bit for each round */
  int done_count[PASS_COUNT];
  int rounds[PASS_COUNT];  /* those of the case, and any that were added */
  bool closed[PASS_COUNT]; /* by a sample that was not ok, which is never repeated */
  double seconds;          /* its latest time, or else how long any sample of it took; or 0 */
};

struct page {
  const struct run_case *of;
  struct account *accounts;         /* one for each strategy */
  const char *checksum, *witness;   /* of the first ok sample, and its strategy; NULL before it */
  const char *why_alone;            /* as in struct sample, or NULL */
  bool took_turns;                  /* in some round */
  unsigned char clocks[MAX_ROUNDS]; /* by timed round: the enum clock of its first time */
};

struct ledger {
  const struct plan *plan;
  struct page *pages; /* one for each case */
  size_t samples, failures;
};

struct ledger ledger_open(const struct plan *);

/* A sample_visitor. */
const char *ledger_enter(void *ledger, const struct sample *);

bool ledger_has(const struct ledger *, const struct sample *);
bool page_owes(const struct page *, size_t strategy, enum pass, int round);
size_t page_owed(const struct page *);

/* How many samples are owed; `seconds` gets an estimate of their time, or -1. */
size_t ledger_owed(const struct ledger *, double *seconds);

#endif
