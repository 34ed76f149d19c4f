/* What the run shows, in short: the best strategies, and what another compiler changes. */
#include "driver/present/report/report.h"

#include "driver/base/text.h"

static const char *score_text(const struct analysis *analysis, const struct ranking *ranking,
                              const struct cell *cell) {
  struct estimate score = score_of(ranking, cell);
  return ranking->paired
             ? ratio_text(score, ranking->metric)
             : estimate_text(score, measure_of(analysis, ranking->of, ranking->metric).unit);
}

static const char *scale_text(const struct analysis *analysis, const struct ranking *ranking) {
  struct measure measure = measure_of(analysis, ranking->of, ranking->metric);
  return ranking->paired ? format("%s ÷ %s", measure.title, ranking->of->baseline)
                         : with_unit(measure.title, measure.unit);
}

static const char *answer_text(const struct analysis *analysis, const struct ranking *ranking) {
  if (!ranking->best || !ranking->second)
    return ranking->best ? format("no winner, since only %s took part", ranking->best->strategy)
                         : "no winner, since no strategy has a result";
  if (ranking->too_few_rounds)
    return "no winner, since there were too few rounds to tell";
  if (ranking->tied.count)
    return format("no winner, since there is no measurable difference between %s and %s%s",
                  ranking->best->strategy, ranking->tied.count > 1 ? "any of " : "",
                  list_join(&ranking->tied, ", "));
  return format("%s did best, with a %s of %s, ahead of %s with %s", ranking->best->strategy,
                scale_text(analysis, ranking), score_text(analysis, ranking, ranking->best),
                ranking->second->strategy, score_text(analysis, ranking, ranking->second));
}

void write_answers(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  const struct run *run = analysis->run;
  const struct figure *figure = report->gallery->figures;
  const struct figure *end = figure + report->gallery->count;
  for (const struct question *question = analysis->study.questions; question->name; question++)
    for (size_t i = 0; i < run->compilers.count; i++) {
      struct ranking ranking = answer(analysis, question, run->compilers.items[i]);
      const struct figure *its = figure;
      while (its < end && !(its->question == question && its->cases.cases[0] == ranking.of))
        its++;
      if (its < end)
        document_links(report->document,
                       format("%s (%s): %s.", question->words, case_name(run, ranking.of),
                              answer_text(analysis, &ranking)),
                       &(struct link){"Figure", figure_link(its).anchor}, 1);
      else if (i == 0 && !ranking.of)
        document_paragraph(report->document,
                           format("%s: not measured. That takes the workload %s%s%s.",
                                  question->words, list_join(&question->cases.workloads, " or "),
                                  *question->needs_text ? ", with " : "", question->needs_text));
    }
  document_fold(report->document, (struct link){"Their figures", "figures-best"});
  write_figures(report, HEADING_ANSWERS);
  document_unfold(report->document);
}

void write_compilers(const struct report *report) {
  enum { MOST_ROWS = 2000 };
  const struct run *run = report->analysis->run;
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
      table_words(&table, LIST(job_name(run, c), cell->strategy, c->ocaml,
                               measure_of(report->analysis, c, metric).title));
      table_number(&table, ratio_text(ratio, metric), ratio.value);
      table_word(&table, ratio_reading(judged_ratio(cell, other, metric), "more", "less"));
    }
  }
  document_table(report->document, &table);
  write_figures(report, HEADING_COMPILERS);
}

static void add_range(const struct analysis *analysis, struct table tables[2],
                      const struct run_case *c, const char *metric) {
  struct ranking ranking = rank(analysis, c, metric, &(struct list){0});
  struct table *table = &tables[!ranking.paired];
  if (!ranking.second || !measure_of(analysis, c, metric).has_direction)
    return;
  table_word(table, case_name(analysis->run, c));
  table_word(table, scale_text(analysis, &ranking));
  for (int end = 0; end < 2; end++) {
    const struct cell *cell = end ? ranking.worst : ranking.best;
    table_number(table, format("%s %s", cell->strategy, score_text(analysis, &ranking, cell)),
                 sort_key(score_of(&ranking, cell).value,
                          ranking.paired ? "ratio" : measure_of(analysis, c, metric).unit));
  }
  table_word(table, ranking.too_few_rounds ? "(too few rounds to tell)"
                    : ranking.tied.count   ? list_join(&ranking.tied, ", ")
                                           : "(none)");
}

void write_findings(const struct report *report) {
  enum { MOST_SWEEPS = 24 };
  const struct analysis *analysis = report->analysis;
  struct list columns = LIST("case", "measure", "best [95%]", "worst [95%]",
                             "no measurable difference from the best");
  struct table tables[] = {
      {.caption = "Cost, among the strategies that register roots", .columns = columns},
      {.caption = "Other measures", .columns = columns}};
  for (size_t i = 0; i < analysis->sweeps.count && i < MOST_SWEEPS; i++) {
    const struct sweep *sweep = &analysis->sweeps.items[i];
    for (size_t j = sweep->numeric || sweep->count > MOST_SWEEPS ? sweep->count - 1 : 0;
         j < sweep->count; j++) {
      const char *metric = headline_metric(analysis, sweep->cases[j]);
      if (metric)
        add_range(analysis, tables, sweep->cases[j], metric);
      if (metric && !same(metric, "pause_max"))
        add_range(analysis, tables, sweep->cases[j], "pause_max");
    }
  }
  document_paragraph(report->document, noise_sentence(analysis->run));
  document_table(report->document, &tables[0]);
  document_table(report->document, &tables[1]);
}
