/* The figures that the studies ask for, with the published numbers beside ours. */
#include "driver/present/figures/figures.h"

#include "driver/analyse/median.h"
#include "driver/base/text.h"

#include <stdlib.h>

/* One figure, for one compiler. */
struct drawing {
  const struct figure_plan *plan;
  const char *metric;
  struct chart chart;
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

/* A ratio of times is the same in every unit of time. */
static double their_value(const struct drawing *drawing, const struct published *table,
                          size_t column, const struct cell *cell) {
  double value = published_at(table, column, cell->strategy);
  const char *divisor = divisor_of(drawing->plan, cell->of);
  if (!same(drawing->metric, table->metric) && !(*divisor && same(drawing->metric, "time")))
    return NAN;
  return *divisor ? value / published_at(table, column, divisor) : value;
}

/* A published curve is drawn whole, whichever of its cases the run has. */
static void add_published(struct drawing *drawing, const struct published *table,
                          const struct cell *cell, const char *form, struct point *ours) {
  struct chart *chart = &drawing->chart;
  size_t column = list_index(&table->columns, case_value(cell->of, table->along));
  if (isnan(their_value(drawing, table, column, cell)))
    return;
  if (chart->kind != CHART_LINES) {
    if (!same(cell->strategy, divisor_of(drawing->plan, cell->of)))
      ours->published = their_value(drawing, table, column, cell);
    list_add_new(&chart->notes, format("A heavy tick is the published ratio, on OCaml %s.",
                                       table->cases.compiler));
  } else if (same(table->along, drawing->plan->along)) {
    struct curve *curve = chart_curve(chart, cell->strategy, form,
                                      format("Published, on OCaml %s", table->cases.compiler));
    curve->count = 0;
    for (size_t i = 0; i < table->columns.count; i++)
      curve_add(curve, (struct point){.x = strtod(table->columns.items[i], NULL),
                                      .y = exactly(their_value(drawing, table, i, cell))});
  }
  if (*table->about)
    list_add_new(&chart->notes, format("%s: %s", table->title, table->about));
}

static void add_cell(struct drawing *drawing, const struct cell *cell, const char *form) {
  struct chart *chart = &drawing->chart;
  const struct published *table =
      published_table(&chart->analysis->study, &cell->run->plan, cell->of);
  const char *divisor = divisor_of(drawing->plan, cell->of);
  bool is_lines = chart->kind == CHART_LINES;
  struct point point = {
      .x = is_lines ? case_number(cell->of, drawing->plan->along) : (double)chart->category_count,
      .y = *divisor ? paired_ratio(cell, case_cell(cell->of, divisor), drawing->metric)
                    : cell_median(cell, drawing->metric)};
  point.flagged = is_lines && is_bound(point.y);
  if (table)
    add_published(drawing, table, cell, form, &point);
  if (*form)
    curve_add(chart_curve(chart, cell->strategy, form, ""), point);
  else
    chart_add(chart, cell, drawing->metric, point);
}

/* Bars stop at the plan's limit. Curves do unless a slower machine would put more than a tenth of
 * the points above it, or the end of a curve. */
static void limit_axis(struct chart *chart, double limit) {
  double *values = NULL, needed = 0;
  size_t count = 0;
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].count; j++) {
      *PUSH(values, count) = chart->curves[i].points[j].y.value;
      needed = j + 1 == chart->curves[i].count ? fmax(needed, values[count - 1]) : needed;
    }
  if (!values)
    return;
  sort_numbers(values, count);
  needed = 1.05 * fmax(needed, values[(size_t)(0.9 * (double)(count - 1))]);
  if (chart->kind != CHART_LINES) {
    chart->y.limit = values[count - 1] > limit ? limit : 0;
    return;
  }
  chart->y.limit = limit / 10 * ceil(fmax(limit, needed) * 10 / limit);
  if (values[count - 1] > chart->y.limit)
    list_add_format(&chart->notes, "Points above %s are off the scale; the tables have them.",
                    round_quantity(chart->y.limit, chart->y.unit));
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
  bool is_ratio = *plan->relative_to, is_lines = same(plan->kind, "curves") && cases.numeric;
  const char *what = is_ratio ? format("%s ÷ %s", measure.title, divisor_of(plan, first))
                              : with_unit(measure.title, measure.unit);
  const char *title = format("%s, OCaml %s: %s%s", plan->title, ocaml, what,
                             !measure.has_direction     ? ""
                             : measure.higher_is_better ? ", higher is better"
                                                        : ", lower is better");
  struct drawing drawing = {plan, metric,
                            is_lines ? chart_of_case(analysis, first, title, plan->along)
                                     : (struct chart){.analysis = analysis, .title = title}};
  struct chart *chart = &drawing.chart;
  chart->kind = is_lines ? CHART_LINES : same(plan->kind, "bars") ? CHART_BARS : CHART_ROWS;
  chart->x = (struct chart_axis){.label = *plan->label ? plan->label : plan->along, .unit = ""};
  chart->y = (struct chart_axis){.label = what,
                                 .unit = is_ratio ? "ratio" : measure.unit,
                                 .scale = is_ratio && is_lines ? SCALE_LOG : SCALE_LINEAR};
  chart->x_is_setting = true;
  chart->split = SPLIT_NEVER;
  struct list settings = {0};
  for (size_t i = 0; i < cases.count && chart->category_count < MAX_CATEGORIES; i++) {
    const struct run_case *c = cases.cases[i];
    if (!case_has(c, metric) ||
        (is_ratio && !cell_median(case_cell(c, divisor_of(plan, c)), metric).n))
      continue;
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (is_shown(plan, cell))
        add_cell(&drawing, cell, "");
    const char *its_settings = case_settings_text(c, plan->along);
    if (is_lines && !same(its_settings, case_settings_text(first, plan->along)))
      list_add_format(&chart->notes, "At %s %s: %s.", plan->along, case_value(c, plan->along),
                      its_settings);
    if (is_lines)
      continue;
    const char *name = case_value(c, plan->along);
    chart->categories[chart->category_count++] = (struct category){name, chart->y.unit, is_ratio};
    list_add_format(&settings, "%s: %s.", name, its_settings);
  }
  if (settings.count)
    list_add_format(&chart->notes, "Settings of %s", list_join(&settings, " Of "));

  struct selection dashed = plan->cases;
  dashed.where = plan->dashed_where;
  cases = sweep_along(select_cases(&dashed, &run->plan, ocaml), plan->along);
  for (size_t i = 0; is_lines && cases.numeric && i < cases.count; i++)
    if (case_cell(cases.cases[i], plan->dashed))
      add_cell(&drawing, case_cell(cases.cases[i], plan->dashed), plan->dashed_label);
  if (plan->limit > 0 && cell_pass(first->cells, metric) != PASS_INSTRUCTIONS)
    limit_axis(chart, plan->limit);
  if (*plan->about)
    list_add(&chart->notes, plan->about);
  gallery_add(gallery, HEADING_STUDY, format("%s-%s", plan->name, ocaml), chart);
}

void add_answer_figure(struct gallery *gallery, const struct question *question,
                       const char *ocaml) {
  const struct analysis *analysis = gallery->analysis;
  struct ranking ranking = answer(analysis, question, ocaml);
  const struct run_case *c = ranking.of;
  if (!c)
    return;
  struct measure measure = measure_of(analysis, c, ranking.metric);
  struct chart chart = chart_of_case(
      analysis, c, format("%s: %s", question->words, case_name(analysis->run, c)), NULL);
  chart.kind = CHART_ROWS;
  chart.categories[chart.category_count++] =
      ranking.paired
          ? (struct category){format("%s ÷ %s", measure.title, c->baseline), "ratio", true}
          : (struct category){measure.title, measure.unit, false};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (!cell_is_control(cell) && !list_has(&question->except, cell->strategy))
      chart_add(
          &chart, cell, ranking.metric,
          (struct point){.y = score_of(&ranking, cell), .flagged = chart_caution(&chart, cell)});
  struct figure *figure =
      gallery_add(gallery, HEADING_ANSWERS, format("best-%s-%s", question->name, ocaml), &chart);
  if (figure)
    figure->question = question;
}
