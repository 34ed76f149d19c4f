#include "driver/analyse/analysis.h"

struct estimate score_of(const struct ranking *ranking, const struct cell *cell) {
  return ranking->paired ? baseline_ratio(cell, ranking->metric)
                         : cell_median(cell, ranking->metric);
}

bool takes_part(const struct question *question, const struct cell *cell) {
  if (loses_roots(cell))
    return false;
  bool registers =
      !cell_is_control(cell) && !run_strategy(cell->run, cell->strategy)->registers_nothing;
  if (!question)
    return registers;
  if (same(question->rival, cell->strategy))
    return true;
  if (fails_conformance(cell->run, cell->strategy))
    return false;
  if (question->among.count)
    return list_has(&question->among, cell->strategy);
  return registers && !list_has(&question->except, cell->strategy);
}

struct entrant {
  const struct cell *cell;
  double cost; /* its score, negated where higher is better */
};

/* Of two with the same cost, the earlier in the case comes first. */
static int by_cost(const void *a, const void *b) {
  const struct entrant *x = a, *y = b;
  if (x->cost != y->cost)
    return (x->cost > y->cost) - (x->cost < y->cost);
  return (x->cell > y->cell) - (x->cell < y->cell);
}

enum gap { GAP_MEASURABLE, GAP_NONE, GAP_TOO_FEW_ROUNDS };

static enum gap gap_between(const struct cell *high, const struct cell *low, const char *metric) {
  struct estimate ratio = judged_ratio(high, low, metric);
  if (ratio.n && isnan(ratio.low))
    return GAP_TOO_FEW_ROUNDS;
  if (ratio.n)
    return ratio.low > 1 ? GAP_MEASURABLE : GAP_NONE;
  /* Figures of zero or less have no ratio, but their intervals may lie apart. */
  struct estimate above = cell_median(high, metric), below = cell_median(low, metric);
  if (isnan(above.low))
    return GAP_TOO_FEW_ROUNDS;
  return above.low > below.high ? GAP_MEASURABLE : GAP_NONE;
}

struct ranking rank(const struct analysis *analysis, const struct run_case *c, const char *metric,
                    const struct question *question) {
  struct ranking ranking = {.of = c, .metric = metric};
  ranking.paired = same(metric, cost_metric(analysis->run)) && has_ratios(c, metric);
  bool higher_is_better = measure_of(analysis, c, metric).higher_is_better;
  struct entrant *order = NULL;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    double score = score_of(&ranking, cell).value;
    if (takes_part(question, cell) && !isnan(score))
      *PUSH(order, ranking.entrants) = (struct entrant){cell, higher_is_better ? -score : score};
  }
  if (!order)
    return ranking;
  qsort(order, ranking.entrants, sizeof *order, by_cost);
  ranking.best = order[0].cell;
  ranking.second = order[1].cell; /* PUSH leaves a zeroed item after the last */
  ranking.worst = order[ranking.entrants - 1].cell;
  for (size_t i = 1; i < ranking.entrants; i++) {
    const struct cell *cell = order[i].cell;
    enum gap gap = higher_is_better ? gap_between(ranking.best, cell, metric)
                                    : gap_between(cell, ranking.best, metric);
    if (gap != GAP_MEASURABLE)
      list_add(&ranking.tied, cell->strategy);
    else if (!ranking.next)
      ranking.next = cell;
    if (gap == GAP_TOO_FEW_ROUNDS)
      ranking.too_few_rounds = true;
  }
  return ranking;
}

struct ranking answer(const struct analysis *analysis, const struct question *question,
                      const char *ocaml) {
  struct sweep cases = select_cases(&question->cases, &analysis->run->plan, ocaml);
  const char *metric = *question->metric ? question->metric : cost_metric(analysis->run);
  struct sweep fit = {0};
  for (size_t i = 0; i < cases.count; i++)
    if (!first_unmet(question->needs, cases.cases[i], true))
      *PUSH(fit.cases, fit.count) = cases.cases[i];
  if (*question->at_equal) {
    struct level level = level_find(question, fit, metric);
    struct ranking ranking = {0};
    if (level.at)
      ranking = rank(analysis, level.at, metric, question);
    ranking.level = level;
    return ranking;
  }
  for (size_t i = fit.count; i-- > 0;) {
    struct ranking ranking = rank(analysis, fit.cases[i], metric, question);
    if (ranking.entrants > 1)
      return ranking;
  }
  return (struct ranking){0};
}
