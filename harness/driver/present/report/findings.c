/* What the run shows, in short: the best strategies, and what another compiler changes. */
#include "driver/present/report/report.h"

/* With the strategy's name, and without its interval if `brief`. */
static const char *score_text(const struct analysis *analysis, const struct ranking *ranking,
                              const struct cell *cell, bool brief) {
  struct estimate score = score_of(ranking, cell);
  score = brief && !is_bound(score) ? exactly(score.value) : score;
  return format(
      "%s %s", strategy_text(cell),
      ranking->paired
          ? ratio_text(score, ranking->metric)
          : estimate_text(score, measure_of(analysis, ranking->of, ranking->metric).unit));
}

/* Adds a row, and returns those that it advises: the best and those that cannot be told from it, or
 * the question's rival where the best gains too little on it. */
static struct list add_answer(const struct analysis *analysis, struct table *table,
                              const struct question *question, const struct ranking *ranking) {
  const struct cell *rival = case_cell(ranking->of, question->rival);
  const char *label = *question->rival_label ? question->rival_label : question->rival;
  double gap =
      exp(fabs(log(score_of(ranking, rival).value / score_of(ranking, ranking->best).value))) - 1;
  bool stays = gap < question->margin;
  struct list winners = LIST(stays || ranking->best == rival ? label : ranking->best->strategy);
  for (size_t i = 0; !stays && i < ranking->tied.count; i++)
    list_add(&winners,
             same(ranking->tied.items[i], question->rival) ? label : ranking->tied.items[i]);
  const struct cell *next = gap > 0 ? rival : ranking->next;
  table_words(
      table,
      LIST(question->words,
           ranking->too_few_rounds ? "too few rounds to tell" : list_join(&winners, " or "),
           format("%s: %s, %s%s", scale_text(analysis, ranking),
                  score_text(analysis, ranking, ranking->best, true),
                  next ? score_text(analysis, ranking, next, true) : "and none measurably behind",
                  stays && gap > 0
                      ? format("; a gap under %g%% is not worth a change", 100 * question->margin)
                      : ""),
           case_name(analysis->run, ranking->of)));
  return winners;
}

void write_answers(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  const struct run *run = analysis->run;
  struct table table = {.style = "advice", .columns = LIST("for", "use", "because", "case")};
  struct list open = {0}, losers = {0}, won = {0};
  for (const struct question *question = analysis->study.questions; question && question->name;
       question++) {
    size_t before = table.count;
    for (const char **ocaml = run->compilers.items; ocaml && *ocaml; ocaml++) {
      struct ranking ranking = answer(analysis, question, *ocaml);
      if (ranking.entrants < 2)
        continue;
      struct list winners = add_answer(analysis, &table, question, &ranking);
      list_extend(&won, &winners);
      for (const struct cell *cell = ranking.of->cells;
           cell < ranking.of->cells + ranking.of->cell_count; cell++)
        if (takes_part(question, cell) && !same(cell->strategy, question->rival) &&
            score_of(&ranking, cell).n)
          list_add_new(&losers, cell->strategy);
    }
    if (table.count == before)
      list_add_format(&open, "%s (%s%s%s)", question->words,
                      list_join(&question->cases.workloads, " or "),
                      *question->needs_text ? ", " : "", question->needs_text);
  }
  if (table.count == 0)
    return;
  for (size_t i = 0; i < won.count; i++)
    list_remove(&losers, won.items[i]);
  document_table(report->document, &table);
  document_paragraph(
      report->document,
      format("\"Or\" joins strategies with no measurable difference.%s%s",
             losers.count ? format(" Advised for none: %s.", list_join(&losers, ", ")) : "",
             open.count ? format(" Not compared in this run: %s.", list_join(&open, "; ")) : ""));
}

void write_terms(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  struct list terms = LIST(
      "a ÷ b is a's figure divided by b's in the same round, so that 2 in time is twice as slow. "
      "It is the median of the rounds, and the brackets hold its 95% interval. \"More than\" is "
      "for a program that was stopped on purpose, to save time.",
      "control is the baseline's program, run again. Its true ratio is 1, so its distance from 1 "
      "is noise.");
  for (const struct run_case *c = analysis->run->plan.cases;
       c < analysis->run->plan.cases + analysis->run->plan.case_count; c++)
    if (case_why_alone(c))
      list_add_new(&terms,
                   format("Cases of %s were timed one program after another. Their tables say why.",
                          c->workload));
  for (const struct remark *term = analysis->study.terms; term && term->name; term++)
    if (select_cases(&term->cases, &analysis->run->plan, NULL).count)
      list_add(&terms, term->words);
  document_list(report->document, &terms);
  document_links(report->document, "Further down:",
                 (struct link[]){{"each workload and strategy", "#workloads-and-strategies"},
                                 {"the files of this run", "#files"}},
                 2);
}

void write_compilers(const struct report *report) {
  enum { MOST_ROWS = 2000 };
  const struct run *run = report->analysis->run;
  if (!compares_compilers(run))
    return;
  const char *first = run->compilers.items[0];
  document_paragraph(
      report->document,
      format("The compilers of a case ran in the same rounds, so each ratio to %s is "
             "paired by round. The baseline's ratio is the compiler's own effect. "
             "compilers.csv has every metric.",
             first));
  struct table table = {.columns = LIST("case", "strategy", "compiler", "measure",
                                        format("÷ %s [95%%]", first), "reading")};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
       c++) {
    const char *metric = same(c->ocaml, first) ? NULL : headline_metric(report->analysis, c);
    for (size_t i = 0; metric && i < c->cell_count && table.count < MOST_ROWS * table.columns.count;
         i++) {
      const struct cell *cell = &c->cells[i], *other = cell_on(cell, first);
      struct estimate ratio = paired_ratio(cell, other, metric);
      if (ratio.n == 0 || cell_is_control(cell))
        continue;
      table_words(&table, LIST(job_name(run, c), strategy_text(cell), c->ocaml,
                               measure_of(report->analysis, c, metric).title));
      table_number(&table, ratio_text(ratio, metric), ratio.value);
      table_word(&table, ratio_reading(judged_ratio(cell, other, metric), "more", "less"));
    }
  }
  document_table(report->document, &table);
  write_figures(report, HEADING_COMPILERS);
}

static void add_range(const struct analysis *analysis, struct table *table,
                      const struct run_case *c, const char *metric) {
  struct ranking ranking = rank(analysis, c, metric, NULL);
  struct measure measure = measure_of(analysis, c, metric);
  if (ranking.entrants < 2 || !measure.has_direction)
    return;
  table_words(table, LIST(case_name(analysis->run, c), scale_text(analysis, &ranking)));
  for (int end = 0; end < 2; end++) {
    const struct cell *cell = end ? ranking.worst : ranking.best;
    table_number(table, score_text(analysis, &ranking, cell, false),
                 sort_key(score_of(&ranking, cell).value, ranking.paired ? "ratio" : measure.unit));
  }
  table_word(table, ranking.too_few_rounds ? "(too few rounds to tell)"
                    : ranking.tied.count   ? list_join(&ranking.tied, ", ")
                                           : "(none)");
}

void write_findings(const struct report *report) {
  enum { MOST_CASES = 40 };
  struct table tables[] = {{.caption = "Cost, among the strategies that register roots"},
                           {.caption = "Other measures"}};
  tables[0].columns = tables[1].columns = LIST("case", "measure", "best [95%]", "worst [95%]",
                                               "no measurable difference from the best");
  struct sweep ends = sweeps_ends(report->analysis->sweeps, false);
  for (size_t i = 0; i < ends.count && i < MOST_CASES; i++) {
    const struct run_case *c = ends.cases[i];
    const char *metric = headline_metric(report->analysis, c);
    if (metric)
      add_range(
          report->analysis,
          &tables[!same(metric, cost_metric(report->analysis->run)) || !has_ratios(c, metric)], c,
          metric);
    if (metric && !same(metric, "pause_max"))
      add_range(report->analysis, &tables[1], c, "pause_max");
  }
  document_paragraph(report->document, noise_sentence(report->analysis->run));
  document_table(report->document, &tables[0]);
  document_table(report->document, &tables[1]);
}
