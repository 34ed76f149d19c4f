/* Which strategy to use, and the ratio that says so. */
#include "driver/present/report/report.h"

struct recommendation {
  struct list winners;
  const char *reason, *cases;
  struct list entrants;
};

static const char *label_of(const struct question *question, const char *strategy) {
  if (same(strategy, question->rival) && *question->rival_label)
    return question->rival_label;
  return strategy;
}

/* "time of a ÷ b is 0.80 [0.75, 0.85]". Figures of zero or less have no ratio, and stand alone. */
static const char *comparison_text(const struct analysis *analysis, const struct question *question,
                                   const struct ranking *ranking, const struct cell *other) {
  const char *metric = ranking->metric;
  const char *ours = label_of(question, ranking->best->strategy);
  const char *theirs = label_of(question, other->strategy);
  struct measure measure = measure_of(analysis, ranking->of, metric);
  struct estimate ratio = paired_ratio(ranking->best, other, metric);
  if (ratio.value > 0)
    return format("%s of %s ÷ %s is %s", measure.title, ours, theirs, ratio_text(ratio, metric));
  return format("%s of %s is %s, and of %s %s", measure.title, ours,
                estimate_text(cell_median(ranking->best, metric), measure.unit), theirs,
                estimate_text(cell_median(other, metric), measure.unit));
}

/* The share by which the rival is worse than the best; NAN if the case has no rival. */
static double rival_gap(const struct ranking *ranking, const struct cell *rival) {
  double ratio = paired_ratio(rival, ranking->best, ranking->metric).value;
  return fmax(ratio, 1 / ratio) - 1;
}

/* The reason, for strategies that are compared where their curves have an equal second metric. */
static const char *at_level_text(const struct analysis *analysis, const struct question *question,
                                 const struct ranking *ranking, const char *reason) {
  const double WORTH_NAMING = 0.95;
  struct level level = ranking->level;
  struct measure measure = measure_of(analysis, ranking->of, question->at_equal);
  double least = cell_median(level.leanest, question->at_equal).value;
  reason = format("at an equal %s of %s, %s", measure.title, quantity(level.value, measure.unit),
                  reason);
  if (same(level.leanest->strategy, ranking->best->strategy) || least > WORTH_NAMING * level.value)
    return reason;
  return format("%s; %s can go lower, to %s", reason, level.leanest->strategy,
                quantity(least, measure.unit));
}

/* The best and those that cannot be told from it, or the rival where the best gains too little. */
static struct recommendation recommend(const struct analysis *analysis,
                                       const struct question *question,
                                       const struct ranking *ranking) {
  const struct run_case *c = ranking->of;
  const struct cell *rival = case_cell(c, question->rival);
  double gap = rival_gap(ranking, rival);
  bool rival_stays = gap < question->margin;
  struct recommendation advice = {.cases = case_name(analysis->run, c)};
  list_add(&advice.winners,
           label_of(question, rival_stays ? question->rival : ranking->best->strategy));
  for (size_t i = 0; !rival_stays && i < ranking->tied.count; i++)
    list_add(&advice.winners, label_of(question, ranking->tied.items[i]));

  if (gap > 0) {
    advice.reason = comparison_text(analysis, question, ranking, rival);
    if (rival_stays)
      advice.reason = format("%s; a gap under %g%% is not worth a change", advice.reason,
                             100 * question->margin);
  } else if (rival_stays) {
    advice.reason =
        format("none is ahead: %s", comparison_text(analysis, question, ranking, ranking->second));
  } else if (ranking->next) {
    advice.reason = comparison_text(analysis, question, ranking, ranking->next);
  } else if (ranking->too_few_rounds) {
    advice.reason = comparison_text(analysis, question, ranking, ranking->second);
  } else {
    advice.reason = format("none is measurably behind: %s",
                           comparison_text(analysis, question, ranking, ranking->worst));
  }
  if (ranking->level.at)
    advice.reason = at_level_text(analysis, question, ranking, advice.reason);
  if (ranking->too_few_rounds)
    advice.winners = LIST("too few rounds to tell");
  if (ranking->paired && case_noise(analysis->run, c) > NOISY_CASE)
    advice.cases = format("%s (noisy)", advice.cases);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (takes_part(question, cell) && cell != rival && score_of(ranking, cell).n &&
        !ranking->too_few_rounds)
      list_add(&advice.entrants, cell->strategy);
  return advice;
}

/* What a run needs, to answer it. */
static const char *open_question_text(const struct run *run, const struct question *question) {
  if (*question->command)
    return format("%s (%s)", question->words, command_to_type(run, question->command));
  struct list needs = LIST(list_join(&question->cases.workloads, " or "));
  if (*question->needs_text)
    list_add(&needs, question->needs_text);
  return format("%s (%s)", question->words, list_join(&needs, ", "));
}

void write_answers(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  const struct list *compilers = &analysis->run->compilers;
  struct table table = {.style = "advice", .columns = LIST("for", "use", "because", "figure")};
  struct list open = {0}, losers = {0}, winners = {0};
  for (size_t i = 0; i < analysis->study.question_count; i++) {
    const struct question *question = &analysis->study.questions[i];
    size_t cells_before = table.count;
    for (size_t j = 0; j < compilers->count; j++) {
      struct ranking ranking = answer(analysis, question, compilers->items[j]);
      if (ranking.entrants < 2)
        continue;
      struct recommendation advice = recommend(analysis, question, &ranking);
      const char *figure = answer_figure(report->gallery, question, compilers->items[j]);
      table_words(&table, LIST(question->words, list_join(&advice.winners, " or "), advice.reason));
      table_link(&table, (struct link){advice.cases, figure_anchor(figure)});
      list_extend(&winners, &advice.winners);
      for (size_t k = 0; k < advice.entrants.count; k++)
        list_add_new(&losers, advice.entrants.items[k]);
    }
    if (table.count == cells_before)
      list_add(&open, open_question_text(analysis->run, question));
  }
  if (table.count == 0)
    return;
  for (size_t i = 0; i < winners.count; i++)
    list_remove(&losers, winners.items[i]);
  struct list notes = LIST("\"Or\" joins strategies with no measurable difference.");
  if (losers.count)
    list_add_format(&notes, "Advised for none: %s.", list_join(&losers, ", "));
  if (open.count)
    list_add_format(&notes, "Not compared in this run: %s.", list_join(&open, "; "));
  document_table(report->document, &table);
  document_paragraph(report->document, list_join(&notes, " "));
}
