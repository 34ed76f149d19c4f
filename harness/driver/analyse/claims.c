#include "driver/analyse/analysis.h"

const char *const verdict_names[] = {"holds", "inconclusive", "untested", "fails"};

/* Where a case falls short of what its study asks; `unmet` is NULL if it does not. */
struct shortfall {
  const struct condition *unmet;
  const char *command;
};

static struct shortfall shortfall_of(const struct study *study, const struct plan *plan,
                                     const struct claim *claim, const struct run_case *c) {
  const char *colon = strchr(claim->name, ':');
  const char *number = colon ? colon + 1 : claim->name;
  for (size_t i = 0; i < study->size_count; i++) {
    const struct size *size = &study->sizes[i];
    bool is_for_claim = same(size->source, claim->source) &&
                        (size->claims.count == 0 || list_has(&size->claims, number));
    if (!is_for_claim || !selects(&size->cases, plan, c))
      continue;
    const struct condition *unmet = first_unmet(size->needs, c, true);
    if (unmet)
      return (struct shortfall){unmet, size->command};
  }
  return (struct shortfall){NULL, ""};
}

static const struct cell *cell_of(const struct run_case *c, struct side side) {
  const struct cell *cell = case_cell(c, side.strategy);
  return *side.ocaml ? cell_on(cell, side.ocaml) : cell;
}

static enum verdict verdict_on(const struct test *test, struct estimate ratio) {
  if (ratio.high < test->bound)
    return test->below ? HOLDS : FAILS;
  if (ratio.low > test->bound)
    return test->below ? FAILS : HOLDS;
  return ratio.n ? INCONCLUSIVE : UNTESTED;
}

static const char *reason_of(const struct ruling *ruling, const char *metric) {
  if (ruling->verdict == UNTESTED) {
    if (cell_median(ruling->over, metric).n == 0)
      return format("%s: %s", ruling->test->over.strategy, cell_absence(ruling->over));
    return format("%s: %s", ruling->test->under.strategy, cell_absence(ruling->under));
  }
  if (ruling->verdict != INCONCLUSIVE)
    return "";
  if (isnan(ruling->ratio.low) || isnan(ruling->ratio.high))
    return "too few rounds";
  return is_bound(ruling->ratio) ? "stopped before the bound" : "the interval includes the bound";
}

static struct ruling try_case(const struct run *run, const struct study *study,
                              const struct claim *claim, const struct test *test,
                              const struct run_case *c) {
  const struct published *table = *claim->source ? published_table(study, &run->plan, c) : NULL;
  double published = claim->published;
  if (published <= 0)
    published = published_value(table, c, test->over.strategy) /
                published_value(table, c, test->under.strategy);
  struct ruling ruling = {test, job_name(run, c), cell_of(c, test->over), cell_of(c, test->under),
                          .published = published};
  ruling.ratio = judged_ratio(ruling.over, ruling.under, claim->metric);
  ruling.verdict = verdict_on(test, ruling.ratio);
  ruling.reason = reason_of(&ruling, claim->metric);
  ruling.command = ruling.verdict == UNTESTED ? claim->command : "";
  struct shortfall shortfall = shortfall_of(study, &run->plan, claim, c);
  if (shortfall.unmet) {
    const struct condition *need = shortfall.unmet;
    ruling.verdict = UNTESTED;
    ruling.reason = format("it needs %s %s %s, not %s", need->left, need->relation, need->right,
                           case_value(c, need->left));
    ruling.command = *shortfall.command ? shortfall.command : claim->command;
  }
  const char *caveat = study_caveat(study, &run->plan, c, test);
  if (*caveat) {
    ruling.verdict = UNTESTED;
    ruling.is_moot = true;
    ruling.reason = caveat;
  }
  return ruling;
}

static bool runs_both(const struct run_case *c, const struct test *test) {
  return list_has(&c->strategies, test->over.strategy) &&
         list_has(&c->strategies, test->under.strategy);
}

/* Whether the case has the pass that gives the metric. */
static bool measures(const struct plan *plan, const struct run_case *c, const char *metric) {
  return c->rounds[is_timed_metric(metric) ? plan->metric : PASS_PROBE] > 0;
}

/* Those that measure both strategies at a size at which the claim is judged, if any do; else the
   first. */
static struct sweep cases_to_try(const struct study *study, const struct plan *plan,
                                 const struct claim *claim, const struct test *test,
                                 struct sweep all) {
  struct sweep fit = {0};
  for (size_t i = 0; i < all.count; i++)
    if (runs_both(all.cases[i], test) && measures(plan, all.cases[i], claim->metric) &&
        !shortfall_of(study, plan, claim, all.cases[i]).unmet)
      *PUSH(fit.cases, fit.count) = all.cases[i];
  if (fit.count > 0)
    return fit;
  all.count = MIN(all.count, 1);
  return all;
}

/* A test across compilers belongs to that of its numerator, or to all but its denominator's. */
static bool is_for(const struct test *test, const struct run *run, const char *ocaml) {
  if (*test->over.ocaml && list_has(&run->compilers, test->over.ocaml))
    return same(test->over.ocaml, ocaml);
  return !same(test->under.ocaml, ocaml) || run->compilers.count == 1;
}

static double margin(const struct ruling *ruling) {
  return ruling->test->below ? ruling->test->bound / ruling->ratio.value
                             : ruling->ratio.value / ruling->test->bound;
}

static bool is_weaker(const struct ruling *a, const struct ruling *b) {
  if (a->is_moot != b->is_moot)
    return b->is_moot;
  if (a->verdict != b->verdict)
    return a->verdict > b->verdict;
  return margin(a) < margin(b);
}

static struct ruling without_case(const struct claim *claim, const struct test *test,
                                  const struct selection *wanted) {
  const struct list *names = wanted->workloads.count ? &wanted->workloads : &wanted->groups;
  return (struct ruling){test,
                         list_join(names, ", "),
                         .ratio = NO_ESTIMATE,
                         .published = claim->published > 0 ? claim->published : NAN,
                         .verdict = UNTESTED,
                         .reason = "the run has no such case",
                         .command = claim->command};
}

static void add_rulings(struct judgement *judgement, const struct run *run,
                        const struct study *study, const struct selection *wanted) {
  const struct claim *claim = judgement->claim;
  struct sweep selected = select_cases(wanted, &run->plan, judgement->ocaml);
  for (const struct test *test = claim->tests; test < claim->tests + claim->test_count; test++) {
    if (!is_for(test, run, judgement->ocaml))
      continue;
    struct sweep cases = cases_to_try(study, &run->plan, claim, test, selected);
    if (cases.count == 0)
      *PUSH(judgement->rulings, judgement->ruling_count) = without_case(claim, test, wanted);
    for (size_t i = 0; i < cases.count; i++)
      *PUSH(judgement->rulings, judgement->ruling_count) =
          try_case(run, study, claim, test, cases.cases[i]);
  }
}

/* Each workload that the claim names gets rulings of its own. */
static struct judgement judge(const struct run *run, const struct study *study,
                              const struct claim *claim, const char *ocaml) {
  struct judgement result = {.claim = claim, .ocaml = ocaml};
  const struct list *workloads = &claim->cases.workloads;
  if (workloads->count == 0)
    add_rulings(&result, run, study, &claim->cases);
  for (size_t i = 0; i < workloads->count; i++) {
    struct selection one = claim->cases;
    one.workloads = LIST(workloads->items[i]);
    add_rulings(&result, run, study, &one);
  }
  for (size_t i = 0; i < result.ruling_count; i++)
    if (i == 0 || is_weaker(&result.rulings[i], result.weakest))
      result.weakest = &result.rulings[i];
  return result;
}

struct judgements judge_claims(const struct run *run, const struct study *study) {
  struct judgements all = {0};
  struct list sources = LIST("");
  for (size_t i = 0; i < study->claim_count; i++)
    if (select_cases(&study->claims[i].cases, &run->plan, NULL).count)
      list_add_new(&sources, study->claims[i].source);
  for (size_t i = 0; i < study->claim_count; i++) {
    if (!list_has(&sources, study->claims[i].source))
      continue;
    for (size_t j = 0; j < run->compilers.count; j++) {
      struct judgement judgement = judge(run, study, &study->claims[i], run->compilers.items[j]);
      if (judgement.weakest)
        *PUSH(all.items, all.count) = judgement;
    }
  }
  return all;
}

static bool is_claimed(const struct study *study, const struct plan *plan,
                       const struct run_case *c) {
  for (size_t i = 0; i < study->claim_count; i++) {
    const struct claim *claim = &study->claims[i];
    if (selects(&claim->cases, plan, c) && !shortfall_of(study, plan, claim, c).unmet)
      return true;
  }
  return false;
}

void keep_spare_rounds_for_claims(struct plan *plan) {
  struct study study = study_read(plan);
  size_t jobs = plan_job_count(plan);
  bool *claimed = allocate(jobs, sizeof *claimed);
  for (size_t i = 0; i < plan->case_count; i++)
    if (is_claimed(&study, plan, &plan->cases[i]))
      claimed[i % jobs] = true;
  for (size_t i = 0; i < plan->case_count; i++)
    if (!claimed[i % jobs] && !same(plan->cases[i].baseline, AGAINST)) /* which has a verdict too */
      plan->cases[i].most_rounds = 0;
}

struct list open_strategies(const struct run *run, const struct run_case *c) {
  struct study study = study_read(&run->plan);
  struct judgements all = judge_claims(run, &study);
  struct list open = {0};
  for (size_t i = 0; i < all.count; i++)
    for (const struct ruling *ruling = all.items[i].rulings; ruling->test; ruling++)
      if (ruling->verdict == INCONCLUSIVE && (ruling->over->of == c || ruling->under->of == c) &&
          cell_pass(ruling->over, all.items[i].claim->metric) == PASS_TIME) {
        list_add_new(&open, ruling->over->strategy);
        list_add_new(&open, ruling->under->strategy);
      }
  return open;
}
