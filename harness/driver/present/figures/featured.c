/* The figures that the studies ask for, with the published numbers beside ours. */
#include "driver/present/figures/figures.h"

/* One figure, for one compiler. */
struct drawing {
  const struct figure_plan *plan;
  const char *metric;
  struct chart chart;
  struct panel panel;
};

/* Beside the listed strategies goes whatever the user brought, or all of a narrowed run. */
static bool is_shown(const struct figure_plan *plan, const struct cell *cell) {
  enum { FEW_STRATEGIES = 6 };
  if (plan->strategies.count == 0 || list_has(&plan->strategies, cell->strategy))
    return !cell_is_control(cell) || *plan->relative_to;
  return !cell_is_control(cell) && !plan->only_these &&
         (cell->of->cell_count <= FEW_STRATEGIES || !run_strategy(cell->run, cell->strategy)->rank);
}

static const char *divisor_of(const struct figure_plan *plan, const struct run_case *c) {
  return same(plan->relative_to, "baseline") ? c->baseline : plan->relative_to;
}

/* A published row goes under ours, and anything else in a panel of its own. A curve is drawn whole,
 * whichever of its cases the run has. A ratio of times is the same in every unit of time. */
static void add_published(struct drawing *drawing, const struct published *table,
                          const struct cell *cell, const char *form) {
  const char *divisor = divisor_of(drawing->plan, cell->of);
  struct panel panel = drawing->panel;
  bool rows = panel.kind == PANEL_ROWS, lines = panel.kind == PANEL_LINES;
  if ((!same(drawing->metric, table->metric) && !(*divisor && same(drawing->metric, "time"))) ||
      (lines && !same(table->along, drawing->plan->along)) ||
      (rows && same(cell->strategy, divisor)))
    return;
  panel.title = rows ? panel.title : format("Published, on OCaml %s", table->cases.compiler);
  for (size_t i = 0; i < table->columns.count; i++) {
    double y =
        published_at(table, i, cell->strategy) / (*divisor ? published_at(table, i, divisor) : 1);
    double x = lines ? strtod(table->columns.items[i], NULL) : (double)drawing->chart.groups.count;
    if (isnan(y) || !(lines || same(table->columns.items[i], case_value(cell->of, table->along))))
      continue;
    struct curve *curve =
        chart_curve(&drawing->chart, panel, cell->strategy, rows ? "published" : form);
    curve->count *= !lines || i > 0;
    curve_add(curve, (struct point){x, .y = {0, y, NAN, NAN}});
    list_add_new(&drawing->chart.notes,
                 rows ? format("The published ratios are on OCaml %s.", table->cases.compiler)
                      : "");
    list_add_new(&drawing->chart.notes,
                 *table->about ? format("%s: %s", table->title, table->about) : "");
  }
}

static void add_cell(struct drawing *drawing, const struct cell *cell, const char *form) {
  struct chart *chart = &drawing->chart;
  const struct study *study = &chart->analysis->study;
  const struct published *table = published_table(study, &cell->run->plan, cell->of);
  const char *divisor = divisor_of(drawing->plan, cell->of);
  struct point point = {
      drawing->panel.kind == PANEL_LINES ? case_number(cell->of, drawing->plan->along)
                                         : (double)chart->groups.count,
      .y = *divisor ? paired_ratio(cell, case_cell(cell->of, divisor), drawing->metric)
                    : cell_median(cell, drawing->metric)};
  if (!*form)
    chart_add(chart, drawing->panel, cell, drawing->metric, point);
  else if (point.y.n)
    curve_add(chart_curve(chart, drawing->panel, cell->strategy, form), point);
  if (table && point.y.n)
    add_published(drawing, table, cell, form);
  if (*drawing->plan->source)
    list_add_new(&chart->notes, study_caveat(study, &cell->run->plan, cell->of, NULL));
}

void add_study_figure(struct gallery *gallery, const struct figure_plan *plan, const char *ocaml) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  struct sweep cases = sweep_along(select_cases(&plan->cases, &run->plan, ocaml), plan->along);
  if (cases.count == 0)
    return;
  const struct run_case *first = cases.cases[0];
  struct list metrics = metrics_in(analysis, cases.cases[cases.count - 1], &plan->metrics);
  const char *metric = metrics.count         ? metrics.items[0]
                       : plan->metrics.count ? plan->metrics.items[0]
                                             : cost_metric(run);
  struct measure measure = measure_of(analysis, first, metric);
  bool is_ratio = *plan->relative_to, lines = same(plan->kind, "curves") && cases.numeric,
       bars = same(plan->kind, "bars");
  const char *what = is_ratio ? format("%s ÷ %s", measure.title, divisor_of(plan, first))
                              : with_unit(measure.title, measure.unit);
  const char *title = format("%s, OCaml %s: %s%s", plan->title, ocaml, what,
                             !measure.has_direction     ? ""
                             : measure.higher_is_better ? ", higher is better"
                                                        : ", lower is better");
  bool counted = cell_pass(first->cells, metric) == PASS_INSTRUCTIONS;
  struct drawing drawing = {plan,
                            metric,
                            {analysis, title, .notes = LIST(plan->about), .whole = true},
                            {lines  ? PANEL_LINES
                             : bars ? PANEL_BARS
                                    : PANEL_ROWS,
                             "Measured here",
                             {*plan->label ? plan->label : plan->along, .unit = ""},
                             .y = {what, is_ratio ? "ratio" : measure.unit, !is_ratio || bars,
                                   counted || !(lines || bars) ? 0 : plan->limit}}};
  const char *last_settings = "";
  for (size_t i = 0; i < cases.count; i++) {
    const struct run_case *c = cases.cases[i];
    const char *name = case_value(c, plan->along), *settings = case_settings_text(c, plan->along);
    if (!case_has(c, metric) ||
        (is_ratio && !cell_median(case_cell(c, divisor_of(plan, c)), metric).n))
      continue;
    if (!lines || !same(settings, last_settings))
      list_add_format(&drawing.chart.notes, "%s%s: %s.",
                      lines ? format("From %s ", plan->along) : "", name, last_settings = settings);
    drawing.panel.title = lines || bars ? drawing.panel.title : name;
    list_add(&drawing.chart.groups, name);
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (is_shown(plan, cell))
        add_cell(&drawing, cell, "");
  }
  struct selection dashed = plan->cases;
  dashed.where = plan->dashed_where;
  cases = sweep_along(select_cases(&dashed, &run->plan, ocaml), plan->along);
  for (size_t i = 0; lines && cases.numeric && i < cases.count; i++)
    if (case_cell(cases.cases[i], plan->dashed))
      add_cell(&drawing, case_cell(cases.cases[i], plan->dashed),
               *plan->dashed_label ? plan->dashed_label : plan->dashed_text);
  gallery_add(gallery, *plan->heading ? plan->heading : HEADING_MAIN,
              format("%s-%s", plan->name, ocaml), &drawing.chart);
}

const char *add_answer_figure(struct gallery *gallery, const struct question *question,
                              const char *ocaml) {
  const struct analysis *analysis = gallery->analysis;
  struct ranking ranking = answer(analysis, question, ocaml);
  const struct run_case *c = ranking.of;
  if (ranking.entrants < 2)
    return NULL;
  const struct metric *metric = run_metric(analysis->run, ranking.metric);
  if (metric && metric->histogram)
    return add_percentile_figure(gallery, c, metric->histogram, question);
  struct chart chart = chart_of_case(
      analysis, c, format("%s: %s", question->words, case_name(analysis->run, c)), NULL);
  struct panel panel = {
      PANEL_ROWS, scale_text(analysis, &ranking),
      .y = {.unit = ranking.paired ? "ratio" : measure_of(analysis, c, ranking.metric).unit}};
  list_add(&chart.notes, question->about);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (takes_part(question, cell) || same(cell->strategy, c->baseline))
      chart_add(&chart, panel, cell, ranking.metric, (struct point){.y = score_of(&ranking, cell)});
  return gallery_add(gallery, HEADING_ANSWERS, format("best-%s-%s", question->name, ocaml), &chart);
}
