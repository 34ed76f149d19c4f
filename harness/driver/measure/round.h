/* One round of one job: each strategy of a case once, on each compiler. */
#ifndef DRIVER_MEASURE_ROUND_H
#define DRIVER_MEASURE_ROUND_H

#include "driver/measure/ledger.h"
#include "driver/measure/measure.h"
#include "driver/store/store.h"

struct bench {
  const struct store *store;
  const struct programs *programs;
  struct ledger *ledger;
  const char *host;
  double memory; /* the bytes that the programs of a round may hold together */
};

/* Takes those of its samples that are owed, and then stores them. */
void run_round(const struct bench *, size_t job, enum pass, int round);

/* The rest is shared by round.c, which lines the programs up and records them, and method.c, which
   decides how they are timed. */

struct entrant {
  struct page *page;
  struct account *account;
  const char *strategy;
  int layout;
  bool is_baseline; /* or its control */
};

struct round {
  const struct bench *bench;
  const struct plan *plan;
  struct page *first; /* the job's case on the first compiler */
  enum pass pass;
  int number;
  enum clock clock;      /* before it is timed, that of the samples that it has already */
  const char *why_alone; /* as in struct sample, or NULL */
  struct entrant *entrants;
  struct attempt *attempts; /* one for each entrant */
  size_t count;
};

void round_show_progress(const struct round *, const char *who);

/* Measures its attempts, and sets its clock and why_alone. */
void time_round(struct round *);

#endif
