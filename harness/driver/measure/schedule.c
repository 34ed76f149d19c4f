/* All cases have a round before any has its next, so that the rounds of a case are spread over the
   run and their spread includes the machine's slow changes. */
#include "driver/measure/schedule.h"

#include "driver/base/process.h"
#include "driver/measure/progress.h"

#include <sys/param.h>

static size_t job_count(const struct bench *bench) { return plan_job_count(bench->ledger->plan); }

/* The most that any strategy of the job has. */
static int rounds_of(const struct bench *bench, size_t job, enum pass pass) {
  int rounds = 0;
  for (size_t i = job; i < bench->ledger->plan->case_count; i += job_count(bench))
    for (size_t j = 0; j < bench->ledger->pages[i].of->strategies.count; j++)
      rounds = MAX(rounds, bench->ledger->pages[i].accounts[j].rounds[pass]);
  return rounds;
}

/* Gives these strategies and the baseline so many timed rounds, on every compiler. */
static void extend(const struct bench *bench, size_t job, const struct list *strategies,
                   int rounds) {
  const struct plan *plan = bench->ledger->plan;
  for (size_t i = job; i < plan->case_count; i += job_count(bench))
    for (size_t j = 0; j < plan->cases[i].strategies.count; j++) {
      int *owed = &bench->ledger->pages[i].accounts[j].rounds[plan->metric];
      if (j == 0 || list_has(strategies, plan->cases[i].strategies.items[j]))
        *owed = MAX(*owed, rounds);
    }
}

static void pay_debts(const struct bench *bench) {
  int *rounds = allocate(job_count(bench), sizeof *rounds);
  for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
    for (size_t job = 0; job < job_count(bench); job++)
      rounds[job] = rounds_of(bench, job, pass);
    for (int round = 0; round < MAX_ROUNDS; round++)
      for (size_t job = 0; job < job_count(bench); job++)
        if (round < rounds[job])
          run_round(bench, job, pass, round);
  }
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
    int next = look_from(&plan->cases[job], plan->metric, rounds_of(bench, job, plan->metric) + 1);
    if (next && !run)
      run = run_read(bench->store->directory);
    bool any = false;
    for (size_t i = job; next && i < plan->case_count; i += job_count(bench)) {
      size_t before = memory_mark();
      struct list open = refinement->open(run, &run->plan.cases[i]);
      /* Rounds for precision come next, and need every strategy to have had the same ones. */
      extend(bench, job, refinement->precision > 0 ? &plan->cases[i].strategies : &open,
             open.count ? next : 0);
      any |= open.count > 0;
      memory_release(before);
    }
    doubled += any;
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
      int rounds = rounds_of(bench, job, plan->metric);
      for (size_t i = job; rounds > 0 && i < plan->case_count; i += job_count(bench))
        imprecise += refinement->width(run, &run->plan.cases[i]) > refinement->precision;
      short_of_it += imprecise;
      if (imprecise && seconds_now() < deadline && rounds < MAX_ROUNDS) {
        extend(bench, job, &plan->cases[job].strategies, rounds + 1);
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
    for (size_t j = 0; j < plan->cases[i].strategies.count; j++) {
      struct list one = LIST(plan->cases[i].strategies.items[j]);
      int begun = bench->ledger->pages[i].accounts[j].rounds[plan->metric];
      extend(bench, i % job_count(bench),
             refinement->precision > 0 ? &plan->cases[i].strategies : &one,
             MAX(begun, look_from(&plan->cases[i], plan->metric, begun)));
    }
  do
    pay_debts(bench);
  while (double_open_cases(bench, refinement));
  if (refinement->precision > 0)
    refine(bench, refinement);
  progress_clear();
}
