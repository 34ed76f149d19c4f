/* What the run shows, in short: the best strategies, and what another compiler changes. */
#include "driver/present/report/report.h"

void write_terms(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  struct list terms = LIST(
      "a ÷ b is a's figure divided by b's in the same round, so that 2 in time is twice as slow. "
      "It is the median of the rounds, and the brackets hold its 95% interval. \"More than\" is "
      "for a program that was stopped on purpose, to save time.",
      "control is the baseline's program, run again. Its true ratio is 1, so its distance from 1 "
      "is noise.");
  const struct plan *plan = &analysis->run->plan;
  struct list alone = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    if (case_why_alone(c))
      list_add_new(&alone, c->workload);
  if (alone.count)
    list_add_format(&terms,
                    "Cases of %s were timed one program after another. Their tables say why.",
                    list_join(&alone, ", "));
  for (const struct remark *term = analysis->study.terms; term && term->name; term++)
    if (select_cases(&term->cases, plan, NULL).count)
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
    const char *metric = headline_metric(report->analysis, c);
    if (!metric || same(c->ocaml, first))
      continue;
    for (size_t i = 0; i < c->cell_count && table.count < MOST_ROWS * table.columns.count; i++) {
      const struct cell *cell = &c->cells[i], *other = cell_on(cell, first);
      struct estimate ratio = paired_ratio(cell, other, metric);
      if (ratio.n == 0 || cell_is_control(cell))
        continue;
      table_words(&table, LIST(job_name(run, c), strategy_text(cell), c->ocaml,
                               measure_of(report->analysis, c, metric).title));
      table_ratio(&table, ratio, metric);
      table_word(&table, ratio_reading(judged_ratio(cell, other, metric), "more", "less"));
    }
  }
  document_table(report->document, &table);
  write_figures(report, HEADING_COMPILERS);
}

static void add_score(struct table *table, const struct ranking *ranking, const struct cell *cell,
                      const char *unit) {
  struct estimate score = score_of(ranking, cell);
  const char *text =
      ranking->paired ? ratio_text(score, ranking->metric) : estimate_text(score, unit);
  table_number(table, format("%s %s", strategy_text(cell), text),
               sort_key(quoted_value(score), ranking->paired ? "ratio" : unit));
}

static void add_range(const struct analysis *analysis, struct table *table,
                      const struct run_case *c, const char *metric) {
  struct ranking ranking = rank(analysis, c, metric, NULL);
  struct measure measure = measure_of(analysis, c, metric);
  if (ranking.entrants < 2 || !measure.has_direction)
    return;
  table_words(table, LIST(case_name(analysis->run, c), scale_text(analysis, &ranking)));
  add_score(table, &ranking, ranking.best, measure.unit);
  add_score(table, &ranking, ranking.worst, measure.unit);
  if (ranking.too_few_rounds)
    table_word(table, "(too few rounds to tell)");
  else
    table_word(table, ranking.tied.count ? list_join(&ranking.tied, ", ") : "(none)");
}

void write_findings(const struct report *report) {
  enum { MOST_CASES = 40 };
  const struct analysis *analysis = report->analysis;
  struct list columns = LIST("case", "measure", "best [95%]", "worst [95%]",
                             "no measurable difference from the best");
  struct table costs = {"Cost, among the strategies that register roots", .columns = columns};
  struct table others = {"Other measures", .columns = columns};
  struct sweep ends = sweeps_ends(analysis->sweeps, false);
  for (size_t i = 0; i < ends.count && i < MOST_CASES; i++) {
    const struct run_case *c = ends.cases[i];
    const char *metric = headline_metric(analysis, c);
    if (!metric)
      continue;
    bool is_cost = same(metric, cost_metric(analysis->run)) && has_ratios(c, metric);
    add_range(analysis, is_cost ? &costs : &others, c, metric);
    if (!same(metric, "pause_max"))
      add_range(analysis, &others, c, "pause_max");
  }
  document_table(report->document, &costs);
  document_table(report->document, &others);
}
