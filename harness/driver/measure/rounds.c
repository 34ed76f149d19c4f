/* All cases have a round before any has its next, so that the rounds of a case are spread over the
   run and their spread includes the machine's slow changes. */
#include "driver/measure/rounds.h"

#include "driver/base/process.h"
#include "driver/measure/progress.h"

#include <sys/param.h>

static size_t job_count(const struct bench *bench) { return plan_job_count(bench->ledger->plan); }

static int *timed_rounds(const struct bench *bench, size_t index) {
  return &bench->ledger->pages[index].rounds[bench->ledger->plan->metric];
}

static void set_timed_rounds(const struct bench *bench, size_t job, int rounds) {
  for (size_t i = job; i < bench->ledger->plan->case_count; i += job_count(bench))
    *timed_rounds(bench, i) = MAX(*timed_rounds(bench, i), rounds);
}

static void pay_debts(const struct bench *bench) {
  for (size_t i = 0; i < bench->ledger->plan->case_count; i++)
    set_timed_rounds(bench, i % job_count(bench), *timed_rounds(bench, i));
  for (enum pass pass = 0; pass < PASS_COUNT; pass++)
    for (int round = 0; round < MAX_ROUNDS; round++)
      for (size_t job = 0; job < job_count(bench); job++)
        if (round < bench->ledger->pages[job].rounds[pass])
          run_round(bench, job, pass, round);
}

/* Verdicts are looked at only after the planned rounds, twice as many, four times as many and so
   on, which is what their intervals allow for. This is the first such look from `rounds` up. */
static int look_from(const struct run_case *c, enum pass metric, int rounds) {
  int look = c->rounds[metric];
  while (look > 0 && look < rounds)
    look *= 2;
  return look <= c->most_rounds ? look : 0;
}

static bool double_open_cases(const struct bench *bench, const struct refinement *refinement) {
  const struct plan *plan = bench->ledger->plan;
  size_t mark = memory_mark(), doubled = 0;
  const struct run *run = NULL;
  for (size_t job = 0; job < job_count(bench); job++) {
    int next = look_from(&plan->cases[job], plan->metric, *timed_rounds(bench, job) + 1);
    run = run || !next ? run : run_read(bench->store->directory);
    bool open = false;
    for (size_t i = job; next && i < plan->case_count; i += job_count(bench))
      open |= refinement->is_open(run, &run->plan.cases[i]);
    set_timed_rounds(bench, job, open ? next : 0);
    doubled += open;
  }
  memory_release(mark);
  progress_clear();
  if (doubled > 0)
    fprintf(stderr, "Doubling the rounds of %zu case%s, where a verdict is open.\n", doubled,
            doubled == 1 ? "" : "s");
  return doubled > 0;
}

/* Goes round the cases that are not yet precise, giving each one more round. */
static void refine(const struct bench *bench, const struct refinement *refinement) {
  const struct plan *plan = bench->ledger->plan;
  double deadline = seconds_now() + refinement->budget;
  size_t added = 0, added_before, short_of_it;
  do {
    size_t mark = memory_mark();
    const struct run *run = run_read(bench->store->directory);
    added_before = added;
    short_of_it = 0;
    for (size_t job = 0; job < job_count(bench); job++) {
      size_t imprecise = 0;
      int rounds = *timed_rounds(bench, job);
      for (size_t i = job; rounds > 0 && i < plan->case_count; i += job_count(bench))
        imprecise += refinement->width(run, &run->plan.cases[i]) > refinement->precision;
      short_of_it += imprecise;
      if (imprecise && seconds_now() < deadline && rounds < MAX_ROUNDS) {
        set_timed_rounds(bench, job, rounds + 1);
        run_round(bench, job, plan->metric, rounds);
        added++;
      }
    }
    memory_release(mark);
  } while (added > added_before);
  progress_clear();
  fprintf(stderr, "Added %zu rounds for a precision of %g%%.\n", added,
          100 * refinement->precision);
  if (short_of_it > 0)
    warning("%zu of %zu cases are not that precise, after the budget of %g s or %d rounds",
            short_of_it, plan->case_count, refinement->budget, MAX_ROUNDS);
}

void run_rounds(const struct bench *bench, const struct refinement *refinement) {
  const struct plan *plan = bench->ledger->plan;
  /* A run that was stopped between two looks goes on to the second. */
  for (size_t i = 0; i < plan->case_count; i++)
    set_timed_rounds(bench, i % job_count(bench),
                     look_from(&plan->cases[i], plan->metric, *timed_rounds(bench, i)));
  do
    pay_debts(bench);
  while (double_open_cases(bench, refinement));
  if (refinement->precision > 0)
    refine(bench, refinement);
  progress_clear();
}
