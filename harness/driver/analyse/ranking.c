#include "driver/analyse/analysis.h"

struct estimate score_of(const struct ranking *ranking, const struct cell *cell) {
  return ranking->paired ? baseline_ratio(cell, ranking->metric)
                         : cell_median(cell, ranking->metric);
}

bool takes_part(const struct question *question, const struct cell *cell) {
  if (question && (question->among.count || same(question->rival, cell->strategy)))
    return list_has(&question->among, cell->strategy) || same(question->rival, cell->strategy);
  return !cell_is_control(cell) && !run_strategy(cell->run, cell->strategy)->registers_nothing &&
         !(question && (list_has(&question->except, cell->strategy) ||
                        fails_conformance(cell->run, cell->strategy)));
}

struct ranking rank(const struct analysis *analysis, const struct run_case *c, const char *metric,
                    const struct question *question) {
  struct ranking ranking = {.of = c,
                            .metric = metric,
                            .paired =
                                same(metric, cost_metric(analysis->run)) && has_ratios(c, metric)};
  double sign = measure_of(analysis, c, metric).higher_is_better ? -1 : 1;
  const struct cell **order = allocate(c->cell_count + 1, sizeof(void *));
  double *scores = allocate(c->cell_count, sizeof *scores);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    double score = sign * score_of(&ranking, cell).value;
    if (!takes_part(question, cell) || isnan(score))
      continue;
    size_t place = ranking.entrants++;
    for (; place > 0 && scores[place - 1] > score; place--) {
      order[place] = order[place - 1];
      scores[place] = scores[place - 1];
    }
    order[place] = cell;
    scores[place] = score;
  }
  if (ranking.entrants == 0)
    return ranking;
  ranking.best = order[0];
  ranking.worst = order[ranking.entrants - 1];
  for (size_t i = 1; i < ranking.entrants; i++) {
    struct estimate ratio = judged_ratio(order[i], order[0], metric);
    struct estimate ours = cell_median(order[i], metric), best = cell_median(order[0], metric);
    /* Figures of zero or less have no ratio, but their intervals may lie apart. */
    if (ratio.n ? (sign > 0 ? ratio.low > 1 : ratio.high < 1)
                : (sign > 0 ? ours.low > best.high : ours.high < best.low)) {
      ranking.next = ranking.next ? ranking.next : order[i];
    } else {
      list_add(&ranking.tied, order[i]->strategy);
      ranking.too_few_rounds |= isnan(ratio.n ? ratio.low : ours.low);
    }
  }
  return ranking;
}

struct ranking answer(const struct analysis *analysis, const struct question *question,
                      const char *ocaml) {
  struct sweep cases = select_cases(&question->cases, &analysis->run->plan, ocaml);
  const char *metric = *question->metric ? question->metric : cost_metric(analysis->run);
  for (size_t i = cases.count; i-- > 0;) {
    struct ranking ranking = rank(analysis, cases.cases[i], metric, question);
    if (ranking.entrants > 1 && !first_unmet(question->needs, cases.cases[i], true))
      return ranking;
  }
  return (struct ranking){0};
}
