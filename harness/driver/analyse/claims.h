/* Verdicts on claims. A claim is a set of tests, each a bound on a paired ratio. */
#ifndef DRIVER_ANALYSE_CLAIMS_H
#define DRIVER_ANALYSE_CLAIMS_H

#include "driver/analyse/estimate.h"
#include "driver/analyse/study.h"

/* A claim has the last of these that any of its tests has. */
enum verdict { HOLDS, INCONCLUSIVE, UNTESTED, FAILS };
extern const char *const verdict_names[FAILS + 1];

/* One test on one case. */
struct trial {
  const struct test *test;
  const char *subject;             /* the case's name, or what was looked for */
  const struct cell *over, *under; /* either may be NULL */
  struct estimate ratio;
  double published; /* or NAN */
  enum verdict verdict;
  const char *reason;  /* why it is inconclusive or untested; else "" */
  const char *command; /* that would test it, or "" */
};

/* One claim on one compiler. */
struct judgement {
  const struct claim *claim;
  const char *ocaml;
  struct trial *trials;
  size_t trial_count;
  const struct trial *weakest; /* it has the claim's verdict, and of those is nearest to failing */
};

struct judgements {
  struct judgement *items;
  size_t count;
};

/* By claim, then compiler. A study's claims are left out if the run has none of their cases. */
struct judgements judge_claims(const struct run *, const struct study *);

/* Dies at a fault in the experiment's claims, figures or `study`. */
void claims_check(const struct plan *);

/* A case that may get more rounds pays for it with wider intervals. This takes that chance from
 * the cases that no claim is judged on. */
void keep_spare_rounds_for_claims(struct plan *);

/* The strategies for which twice the timed rounds in this case could settle a test. Ask only after
 * the planned rounds and after each doubling: the intervals allow for those looks alone. */
struct list open_strategies(const struct run *, const struct run_case *);

#endif
