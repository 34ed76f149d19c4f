/* The figure behind each piece of advice. */
#include "driver/present/figures/figures.h"

static bool is_drawn(const struct question *question, const struct cell *cell) {
  return takes_part(question, cell) || same(cell->strategy, cell->of->baseline);
}

static struct chart scores_chart(const struct analysis *analysis, const struct question *question,
                                 const struct ranking *ranking) {
  const struct run_case *c = ranking->of;
  struct chart chart = chart_of_case(
      analysis, c, format("%s: %s", question->words, case_name(analysis->run, c)), NULL);
  const char *unit = ranking->paired ? "ratio" : measure_of(analysis, c, ranking->metric).unit;
  struct panel panel = {PANEL_ROWS, scale_text(analysis, ranking), .y = {.unit = unit}};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (is_drawn(question, cell))
      chart_add(&chart, panel, cell, ranking->metric, (struct point){.y = score_of(ranking, cell)});
  return chart;
}

static struct chart curves_chart(const struct analysis *analysis, const struct question *question,
                                 const struct ranking *ranking) {
  struct sweep sweep = ranking->level.cases;
  const char *title = format("%s: %s", question->words, case_name(analysis->run, ranking->of));
  struct chart chart = chart_of_case(analysis, ranking->of, title, sweep.setting);
  struct panel panel = {PANEL_LINES, "", axis_of(analysis, ranking->of, question->at_equal),
                        .y = axis_of(analysis, ranking->of, ranking->metric)};
  panel.x.mark = ranking->level.value;
  for (size_t i = 0; i < sweep.count; i++) {
    const struct run_case *c = sweep.cases[i];
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (is_drawn(question, cell))
        chart_add(&chart, panel, cell, ranking->metric,
                  (struct point){cell_median(cell, question->at_equal).value,
                                 .y = cell_median(cell, ranking->metric)});
  }
  note_tradeoff(&chart, sweep);
  list_add(&chart.notes,
           "The advice reads the curves at the dotted line, which all of them reach.");
  return chart;
}

const char *add_answer_figure(struct gallery *gallery, const struct question *question,
                              const char *ocaml) {
  const struct analysis *analysis = gallery->analysis;
  struct ranking ranking = answer(analysis, question, ocaml);
  if (ranking.entrants < 2)
    return NULL;
  const struct metric *metric = run_metric(analysis->run, ranking.metric);
  struct chart chart;
  if (ranking.level.at)
    chart = curves_chart(analysis, question, &ranking);
  else if (metric && metric->histogram)
    return add_percentile_figure(gallery, ranking.of, metric->histogram, question);
  else
    chart = scores_chart(analysis, question, &ranking);
  list_add(&chart.notes, question->about);
  return gallery_add(gallery, HEADING_ANSWERS, format("best-%s-%s", question->name, ocaml), &chart);
}
