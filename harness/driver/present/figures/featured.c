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

/* NAN if the table lacks it. */
static double published_point(const struct published *table, size_t column, const char *strategy,
                              const char *divisor) {
  double value = published_at(table, column, strategy);
  return *divisor ? value / published_at(table, column, divisor) : value;
}

/* A ratio of times is the same in every unit of time. */
static bool can_stand_beside(const struct drawing *drawing, const struct published *table,
                             const char *divisor) {
  if (*drawing->plan->x_metric)
    return false;
  if (drawing->panel.kind == PANEL_LINES && !same(table->along, drawing->plan->along))
    return false;
  return same(drawing->metric, table->metric) || (*divisor && same(drawing->metric, "time"));
}

/* A published row goes under ours, and anything else in a panel of its own. A curve is drawn whole,
 * whichever of its cases the run has. */
static void add_published(struct drawing *drawing, const struct published *table,
                          const struct cell *cell, const char *form) {
  struct chart *chart = &drawing->chart;
  struct panel panel = drawing->panel;
  const char *divisor = divisor_of(drawing->plan, cell->of);
  size_t column = list_index(&table->columns, case_value(cell->of, table->along));
  double y = published_point(table, column, cell->strategy, divisor);
  if (isnan(y) || !can_stand_beside(drawing, table, divisor))
    return;
  if (panel.kind == PANEL_ROWS) {
    if (same(cell->strategy, divisor))
      return;
    form = "published";
    list_add_new(&chart->notes,
                 format("The published ratios are on OCaml %s.", table->cases.compiler));
  } else {
    panel.title = format("Published, on OCaml %s", table->cases.compiler);
  }
  if (*table->about)
    list_add_new(&chart->notes, format("%s: %s", table->title, table->about));

  struct curve *curve = chart_curve(chart, panel, cell->strategy, form);
  if (panel.kind != PANEL_LINES) {
    curve_add(curve, (struct point){(double)chart->groups.count, .y = {0, y, NAN, NAN}});
    return;
  }
  if (curve->count > 0)
    return; /* an earlier case drew it */
  for (size_t i = 0; i < table->columns.count; i++) {
    y = published_point(table, i, cell->strategy, divisor);
    curve_add(curve, (struct point){strtod(table->columns.items[i], NULL), .y = {0, y, NAN, NAN}});
  }
}

static double x_of(const struct drawing *drawing, const struct cell *cell) {
  if (*drawing->plan->x_metric)
    return cell_median(cell, drawing->plan->x_metric).value;
  if (drawing->panel.kind == PANEL_LINES)
    return case_number(cell->of, drawing->plan->along);
  return (double)drawing->chart.groups.count;
}

static void add_cell(struct drawing *drawing, const struct cell *cell, const char *form) {
  struct chart *chart = &drawing->chart;
  const struct study *study = &chart->analysis->study;
  const struct published *table = published_table(study, &cell->run->plan, cell->of);
  const char *divisor = divisor_of(drawing->plan, cell->of);
  struct point point = {x_of(drawing, cell), .y = cell_median(cell, drawing->metric)};
  if (*divisor)
    point.y = paired_ratio(cell, case_cell(cell->of, divisor), drawing->metric);
  if (!*form)
    chart_add(chart, drawing->panel, cell, drawing->metric, point);
  else if (point.y.n && !isnan(point.x))
    curve_add(chart_curve(chart, drawing->panel, cell->strategy, form), point);
  if (table && point.y.n)
    add_published(drawing, table, cell, form);
  if (*drawing->plan->source)
    list_add_new(&chart->notes, study_caveat(study, &cell->run->plan, cell->of, NULL));
}

/* The first of the plan's that the case has. */
static const char *metric_of(const struct analysis *analysis, const struct figure_plan *plan,
                             const struct run_case *c) {
  struct list present = metrics_in(analysis, c, &plan->metrics);
  if (present.count)
    return present.items[0];
  return plan->metrics.count ? plan->metrics.items[0] : cost_metric(analysis->run);
}

/* Curves along what is no number are drawn as rows. */
static struct panel panel_of(const struct analysis *analysis, const struct figure_plan *plan,
                             struct sweep cases, const char *metric) {
  const struct run_case *first = cases.cases[0];
  struct panel panel = {PANEL_ROWS,
                        "Measured here",
                        {plan->along, .unit = ""},
                        .y = axis_of(analysis, first, metric)};
  if (same(plan->kind, "bars"))
    panel.kind = PANEL_BARS;
  else if (!same(plan->kind, "rows") && cases.numeric)
    panel.kind = PANEL_LINES;
  if (*plan->x_metric)
    panel.x = axis_of(analysis, first, plan->x_metric);
  if (*plan->label)
    panel.x.label = plan->label;
  if (*plan->relative_to) {
    const char *title = measure_of(analysis, first, metric).title;
    panel.y =
        (struct chart_axis){format("%s ÷ %s", title, divisor_of(plan, first)), .unit = "ratio"};
  }
  panel.y.linear = !*plan->relative_to || panel.kind == PANEL_BARS;
  /* A limit is chosen for times. */
  if (panel.kind != PANEL_ROWS && cell_pass(first->cells, metric) != PASS_INSTRUCTIONS)
    panel.y.limit = plan->limit;
  return panel;
}

static const char *direction_text(struct measure measure) {
  if (!measure.has_direction)
    return "";
  return measure.higher_is_better ? ", higher is better" : ", lower is better";
}

static void add_cases(struct drawing *drawing, struct sweep cases) {
  const struct figure_plan *plan = drawing->plan;
  struct chart *chart = &drawing->chart;
  const char *last_settings = "";
  for (size_t i = 0; i < cases.count; i++) {
    const struct run_case *c = cases.cases[i];
    const char *name = case_value(c, plan->along), *settings = case_settings_text(c, plan->along);
    if (!case_has(c, drawing->metric))
      continue;
    if (*plan->relative_to && !cell_median(case_cell(c, divisor_of(plan, c)), drawing->metric).n)
      continue;
    if (drawing->panel.kind != PANEL_LINES)
      list_add_format(&chart->notes, "%s: %s.", name, settings);
    else if (!same(settings, last_settings))
      list_add_format(&chart->notes, "From %s %s: %s.", plan->along, name, settings);
    last_settings = settings;
    if (drawing->panel.kind == PANEL_ROWS)
      drawing->panel.title = name;
    list_add(&chart->groups, name);
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (is_shown(plan, cell))
        add_cell(drawing, cell, "");
  }
}

static void add_dashed_curve(struct drawing *drawing, const char *ocaml) {
  const struct figure_plan *plan = drawing->plan;
  struct selection selection = plan->cases;
  selection.where = plan->dashed_where;
  struct sweep cases = sweep_along(
      select_cases(&selection, &drawing->chart.analysis->run->plan, ocaml), plan->along);
  for (size_t i = 0; cases.numeric && i < cases.count; i++)
    if (case_cell(cases.cases[i], plan->dashed))
      add_cell(drawing, case_cell(cases.cases[i], plan->dashed),
               *plan->dashed_label ? plan->dashed_label : plan->dashed_text);
}

void add_study_figure(struct gallery *gallery, const struct figure_plan *plan, const char *ocaml) {
  const struct analysis *analysis = gallery->analysis;
  struct sweep selected = select_cases(&plan->cases, &analysis->run->plan, ocaml);
  struct sweep cases =
      *plan->x_metric ? tradeoff_cases(selected, plan->along) : sweep_along(selected, plan->along);
  if (cases.count == 0)
    return;
  const char *metric = metric_of(analysis, plan, cases.cases[cases.count - 1]);
  struct panel panel = panel_of(analysis, plan, cases, metric);
  const char *title = format("%s, OCaml %s: %s%s", plan->title, ocaml, panel.y.label,
                             direction_text(measure_of(analysis, cases.cases[0], metric)));
  struct drawing drawing = {
      plan, metric, {analysis, title, .notes = LIST(plan->about), .whole = true}, panel};
  if (*plan->x_metric)
    note_tradeoff(&drawing.chart, cases);
  add_cases(&drawing, cases);
  if (panel.kind == PANEL_LINES)
    add_dashed_curve(&drawing, ocaml);
  gallery_add(gallery, *plan->heading ? plan->heading : HEADING_MAIN,
              format("%s-%s", plan->name, ocaml), &drawing.chart);
}
