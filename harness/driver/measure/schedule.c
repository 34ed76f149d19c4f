/* All cases have a round before any has its next, so that the rounds of a case are spread over the
   run and their spread includes the machine's slow changes. */

#include "driver/measure/round.h"

/* Of a run's time. Cheap verdicts are then settled even where the planned rounds took it all. */
static const double LEAST_SHARE_FOR_VERDICTS = 0.05;

static size_t job_count(const struct bench *bench) { return plan_job_count(bench->ledger->plan); }

/* The most that any strategy of the job has. */
static int rounds_of(const struct bench *bench, size_t job, enum pass pass) {
  int rounds = 0;
  for (size_t i = job; i < bench->ledger->plan->case_count; i += job_count(bench))
    for (size_t j = 0; j < bench->ledger->pages[i].of->strategies.count; j++)
      rounds = MAX(rounds, bench->ledger->pages[i].accounts[j].rounds[pass]);
  return rounds;
}

/* So many timed rounds in all, for some strategies of a job and its baseline, on every compiler. */
struct extension {
  size_t job;
  struct list strategies;
  int rounds;
  double seconds; /* that the added ones will take */
};

/* Returns the seconds that it adds. Unless `granted`, it changes nothing. */
static double extend(const struct bench *bench, struct extension more, bool granted) {
  const struct plan *plan = bench->ledger->plan;
  double seconds = 0;
  for (size_t i = more.job; i < plan->case_count; i += job_count(bench))
    for (size_t j = 0; j < plan->cases[i].strategies.count; j++) {
      struct account *account = &bench->ledger->pages[i].accounts[j];
      bool wanted = j == 0 || list_has(&more.strategies, plan->cases[i].strategies.items[j]);
      int added = wanted ? MAX(more.rounds - account->rounds[plan->metric], 0) : 0;
      seconds += added * account->seconds;
      account->rounds[plan->metric] += granted ? added : 0;
    }
  return seconds;
}

/* Of the rounds before `limit`. Returns false if the deadline came first. */
static bool pay_debts(const struct bench *bench, int limit, double deadline) {
  int *rounds = allocate(job_count(bench), sizeof *rounds);
  for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
    for (size_t job = 0; job < job_count(bench); job++)
      rounds[job] = rounds_of(bench, job, pass);
    for (int round = 0; round < limit; round++)
      for (size_t job = 0; job < job_count(bench) && seconds_now() < deadline; job++)
        if (round < rounds[job])
          run_round(bench, job, pass, round);
  }
  progress_clear();
  return seconds_now() < deadline;
}

bool run_first_round(const struct bench *bench, double seconds) {
  return pay_debts(bench, 1, seconds_now() + seconds);
}

/* Verdicts are looked at only after the planned rounds, twice as many, four times as many and so
   on, which is what their intervals allow for. This is the first such look from `rounds` up. */
static int look_from(const struct run_case *c, enum pass metric, int rounds) {
  int look = c->rounds[metric];
  while (look > 0 && look < rounds)
    look *= 2;
  return look <= c->most_rounds ? look : 0;
}

/* The next look at each job in which a verdict is open. */
static struct extension *doublings(const struct bench *bench, const struct refinement *refinement,
                                   size_t *count) {
  const struct plan *plan = bench->ledger->plan;
  const struct run *run = NULL;
  struct extension *all = allocate(job_count(bench), sizeof *all);
  for (size_t job = 0; job < job_count(bench); job++) {
    const struct run_case *c = &plan->cases[job];
    int next = look_from(c, plan->metric, rounds_of(bench, job, plan->metric) + 1);
    if (next && !run)
      run = run_read(bench->store->directory);
    struct extension more = {job, LIST(c->baseline), next, 0};
    for (size_t i = job; next && i < plan->case_count; i += job_count(bench)) {
      size_t mark = memory_mark();
      struct list open = refinement->open(run, &run->plan.cases[i]);
      /* Rounds for precision come next, and need every strategy to have had the same ones. */
      list_extend(&more.strategies, open.count && refinement->precision ? &c->strategies : &open);
      memory_release(mark);
    }
    more.seconds = extend(bench, more, false);
    if (more.strategies.count > 1)
      all[(*count)++] = more;
  }
  return all;
}

static int by_seconds(const void *a, const void *b) {
  const struct extension *x = a, *y = b;
  return (x->seconds > y->seconds) - (x->seconds < y->seconds);
}

/* The cheapest come first, so that the time left settles the most verdicts. */
static bool double_open_cases(const struct bench *bench, const struct refinement *refinement,
                              double left) {
  size_t mark = memory_mark(), open = 0, doubled = 0;
  struct extension *all = doublings(bench, refinement, &open);
  qsort(all, open, sizeof *all, by_seconds);
  for (; doubled < open && all[doubled].seconds <= left; doubled++)
    left -= extend(bench, all[doubled], true);
  memory_release(mark);
  if (doubled > 0)
    fprintf(stderr, "Doubling the rounds of %zu case%s, where a verdict is open.\n", doubled,
            doubled == 1 ? "" : "s");
  else if (open > 0)
    fprintf(stderr, "No time is left for the open verdicts of %zu case%s. For more rounds: %s\n",
            open, open == 1 ? "" : "s", bench->store->advice);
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
        extend(bench, (struct extension){job, plan->cases[job].strategies, rounds + 1, 0}, true);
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

void run_rounds(const struct bench *bench, const struct refinement *refinement, double start,
                double seconds) {
  const struct plan *plan = bench->ledger->plan;
  /* A run that was stopped between two looks goes on to the second. */
  for (size_t i = 0; i < plan->case_count; i++)
    for (size_t j = 0; j < plan->cases[i].strategies.count; j++) {
      const struct run_case *c = &plan->cases[i];
      int begun = bench->ledger->pages[i].accounts[j].rounds[plan->metric];
      struct list who = refinement->precision > 0 ? c->strategies : LIST(c->strategies.items[j]);
      int rounds = MAX(begun, look_from(c, plan->metric, begun));
      extend(bench, (struct extension){i % job_count(bench), who, rounds, 0}, true);
    }
  pay_debts(bench, MAX_ROUNDS, INFINITY);
  double now = seconds_now();
  double deadline = fmax(start + seconds, now + LEAST_SHARE_FOR_VERDICTS * seconds);
  for (; double_open_cases(bench, refinement, deadline - now); now = seconds_now())
    pay_debts(bench, MAX_ROUNDS, INFINITY);
  if (refinement->precision > 0)
    refine(bench, refinement);
}
