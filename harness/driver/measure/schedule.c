/* All cases have a round before any has its next, so that the rounds of a case are spread over the
   run and their spread includes the machine's slow changes. */

#include "driver/measure/round.h"

/* Of a run's time. Cheap cases then get more rounds even where the planned ones took it all. */
static const double LEAST_SHARE_FOR_MORE = 0.05;

static size_t job_count(const struct bench *bench) { return plan_job_count(bench->ledger->plan); }

/* The most that any strategy of the job has. */
static int rounds_of(const struct bench *bench, size_t job, enum pass pass) {
  int rounds = 0;
  for (size_t i = job; i < bench->ledger->plan->case_count; i += job_count(bench))
    for (size_t j = 0; j < bench->ledger->pages[i].of->strategies.count; j++)
      rounds = MAX(rounds, bench->ledger->pages[i].accounts[j].rounds[pass]);
  return rounds;
}

/* More timed rounds for some strategies of a job and its baseline, on every compiler. */
struct extension {
  size_t job;
  struct list strategies;
  /* They get the rounds from `first` up to `rounds`. Whoever sat out an earlier round does not make
     up for it: the baseline's time in that round is of another moment. */
  int first, rounds;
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
      int added = more.rounds - MAX(account->rounds[plan->metric], more.first);
      if (!wanted || added <= 0)
        continue;
      seconds += added * account->seconds;
      if (granted) {
        account_sit_out(account, plan->metric, more.first);
        account->rounds[plan->metric] = more.rounds;
      }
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
  return look;
}

/* Why a case may get twice as many rounds. */
enum need { OPEN_VERDICT, NOISE };
static const char *const need_words[] = {
    [OPEN_VERDICT] = "a verdict is open", [NOISE] = "the control is noisy"};

/* Where the case is noisy, all take part, since the control stands for their noise. */
static struct list strategies_with(enum need need, const struct refinement *refinement,
                                   const struct run *run, const struct run_case *c, int rounds) {
  if (need == OPEN_VERDICT && rounds <= c->most_rounds)
    return refinement->open(run, c);
  if (need == NOISE && rounds <= refinement->most_rounds && refinement->is_noisy(run, c))
    return c->strategies;
  return (struct list){0};
}

/* The job's next look, for those strategies that have the need; or for none. */
static struct extension doubling_of(const struct bench *bench, const struct refinement *refinement,
                                    enum need need, const struct run *run, size_t job) {
  const struct plan *plan = bench->ledger->plan;
  int rounds = rounds_of(bench, job, plan->metric);
  struct extension more = {.job = job,
                           .strategies = LIST(plan->cases[job].baseline),
                           .first = rounds,
                           .rounds = look_from(&plan->cases[job], plan->metric, rounds + 1)};
  for (size_t i = job; more.rounds > 0 && i < plan->case_count; i += job_count(bench)) {
    size_t mark = memory_mark();
    struct list wanted = strategies_with(need, refinement, run, &run->plan.cases[i], more.rounds);
    list_extend(&more.strategies, &wanted);
    memory_release(mark);
  }
  more.seconds = extend(bench, more, false);
  return more;
}

static int by_seconds(const void *a, const void *b) {
  const struct extension *x = a, *y = b;
  return (x->seconds > y->seconds) - (x->seconds < y->seconds);
}

static bool any_may_double(const struct plan *plan, const struct refinement *refinement) {
  for (size_t i = 0; i < plan->case_count; i++)
    if (plan->cases[i].most_rounds > 0)
      return true;
  return refinement->most_rounds > 0;
}

/* Of the cases with one need. */
struct tally {
  size_t needy, doubled;
};

/* The cheapest come first, so that the time left settles the most. Much dearer noisy cases wait,
   since the run may be quiet before their turn. */
static struct tally double_cases(const struct bench *bench, const struct refinement *refinement,
                                 enum need need, double deadline) {
  size_t mark = memory_mark();
  double left = deadline - seconds_now();
  struct tally tally = {0};
  const struct run *run = run_read(bench->store->directory);
  struct extension *all = allocate(job_count(bench), sizeof *all);
  for (size_t job = 0; job < job_count(bench); job++) {
    struct extension more = doubling_of(bench, refinement, need, run, job);
    if (more.strategies.count > 1)
      all[tally.needy++] = more;
  }
  qsort(all, tally.needy, sizeof *all, by_seconds);
  for (const struct extension *more = all; more < all + tally.needy; more++) {
    if (more->seconds > left || (need == NOISE && more->seconds > 2 * all->seconds))
      break;
    left -= extend(bench, *more, true);
    tally.doubled++;
  }
  memory_release(mark);
  if (tally.doubled > 0) {
    fprintf(stderr, "Doubling the rounds of %zu case%s, where %s.\n", tally.doubled,
            tally.doubled == 1 ? "" : "s", need_words[need]);
    pay_debts(bench, MAX_ROUNDS, INFINITY);
  }
  return tally;
}

static void say_what_is_left(const struct bench *bench, enum need need, size_t cases) {
  if (cases > 0)
    fprintf(stderr, "No time is left for %zu case%s where %s. For more rounds: %s\n", cases,
            cases == 1 ? "" : "s", need_words[need], bench->store->advice);
}

/* The two needs take turns, since either may be one that no number of rounds meets. A verdict goes
   first: it needs only a few of a case's strategies. */
static void add_rounds(const struct bench *bench, const struct refinement *refinement,
                       double deadline) {
  struct tally open, noisy;
  do {
    open = double_cases(bench, refinement, OPEN_VERDICT, deadline);
    noisy = double_cases(bench, refinement, NOISE, deadline);
  } while (open.doubled > 0 || noisy.doubled > 0);
  say_what_is_left(bench, OPEN_VERDICT, open.needy);
  say_what_is_left(bench, NOISE, noisy.needy);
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
        if (refinement->width(run, &run->plan.cases[i]) > refinement->precision)
          imprecise++;
      short_of_it += imprecise;
      if (imprecise && seconds_now() < deadline && rounds < MAX_ROUNDS) {
        struct extension one = {job, plan->cases[job].strategies, rounds, rounds + 1, 0};
        extend(bench, one, true);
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

/* A run that was stopped between two looks goes on to the second. */
static void complete_looks(const struct bench *bench) {
  const struct plan *plan = bench->ledger->plan;
  for (size_t i = 0; i < plan->case_count; i++)
    for (size_t j = 0; j < plan->cases[i].strategies.count; j++) {
      const struct run_case *c = &plan->cases[i];
      int begun = bench->ledger->pages[i].accounts[j].rounds[plan->metric];
      struct extension rest = {.job = i % job_count(bench),
                               .strategies = LIST(c->strategies.items[j]),
                               .rounds = look_from(c, plan->metric, begun)};
      if (rest.rounds <= c->most_rounds)
        extend(bench, rest, true);
    }
}

void run_rounds(const struct bench *bench, const struct refinement *refinement, double start,
                double seconds) {
  complete_looks(bench);
  pay_debts(bench, MAX_ROUNDS, INFINITY);
  double deadline = fmax(start + seconds, seconds_now() + LEAST_SHARE_FOR_MORE * seconds);
  if (any_may_double(bench->ledger->plan, refinement))
    add_rounds(bench, refinement, deadline);
  if (refinement->precision > 0)
    refine(bench, refinement);
}
