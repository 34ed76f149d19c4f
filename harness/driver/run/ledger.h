/* What has been measured and what is still owed. It learns only from samples, so those of an
   interrupted run bring it to where that run stopped. */
#ifndef DRIVER_RUN_LEDGER_H
#define DRIVER_RUN_LEDGER_H

#include <jansson.h>
#include <stdbool.h>

/* TIMED is the pass of the run's metric, time or instructions. */
enum stage { TIMED, PROBED, STAGES };

/* One strategy in one case. */
struct account {
  const char *strategy;
  int done[STAGES];    /* rounds */
  bool closed[STAGES]; /* by a sample that was not ok, which is never repeated */
  double seconds;      /* that its latest sample took in this process; 0 if none has */
};

struct case_ledger {
  const json_t *json;
  int rounds[STAGES];
  struct account *accounts; /* the baseline's is first */
  size_t count;
  char *checksum, *witness; /* of the first ok sample, and its strategy; NULL before it */
};

struct ledger {
  struct case_ledger *cases;
  size_t count, samples, failures;
  json_t *index; /* a case's identity -> its place */
};

struct ledger ledger_open(const json_t *cases);

/* NULL if the sample, or case, is not of this plan. */
struct case_ledger *ledger_case(const struct ledger *, const json_t *sample);

/* Fits stored_samples. */
void ledger_enter(const json_t *sample, void *ledger);

/* How many rounds of a stage the account still owes. */
int rounds_owed(const struct case_ledger *, const struct account *, enum stage);

/* How many samples are owed; `seconds` gets an estimate of their time, or -1. */
size_t ledger_owed(const struct ledger *, double *seconds);

#endif
