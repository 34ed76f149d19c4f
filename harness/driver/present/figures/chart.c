#include "driver/present/figures/figures.h"

enum { CURVES_A_PANEL = 8, MOST_PANELS = 40 };

struct chart chart_of_case(const struct analysis *analysis, const struct run_case *c,
                           const char *title, const char *except) {
  const char *settings = format("Settings: %s.", case_settings_text(c, except));
  if (!except || !same(except, "ocaml"))
    settings = format("OCaml %s. %s", c->ocaml, settings);
  return (struct chart){analysis, title, .notes = LIST(c->title, settings)};
}

struct chart_axis axis_of(const struct analysis *analysis, const struct run_case *c,
                          const char *metric) {
  struct measure measure = measure_of(analysis, c, metric);
  return (struct chart_axis){with_unit(measure.title, measure.unit), .unit = measure.unit};
}

void note_tradeoff(struct chart *chart, struct sweep sweep) {
  struct list values = {0};
  for (size_t i = 0; i < sweep.count; i++)
    list_add(&values, case_value(sweep.cases[i], sweep.setting));
  list_add_format(&chart->notes,
                  "Each curve goes through %s = %s. Compare strategies where x is equal.",
                  sweep.setting, list_join(&values, ", "));
}

struct curve *chart_curve(struct chart *chart, struct panel like, const char *strategy,
                          const char *form) {
  size_t i = 0;
  while (i < chart->count && !same(chart->panels[i].title, like.title))
    i++;
  if (i == chart->count)
    *PUSH(chart->panels, chart->count) = like;
  struct panel *panel = &chart->panels[i];
  for (i = 0; i < panel->count; i++)
    if (same(panel->curves[i].strategy, strategy) && same(panel->curves[i].form, form))
      return &panel->curves[i];
  struct curve curve = {strategy, form, .style = style_of(chart->analysis->run, strategy)};
  struct curve *place = PUSH(panel->curves, panel->count);
  for (; place > panel->curves && place[-1].style.order > curve.style.order; place--)
    *place = place[-1];
  *place = curve;
  return place;
}

void curve_add(struct curve *curve, struct point point) {
  point.y.value = quoted_value(point.y);
  if (!isnan(point.x) && !isnan(point.y.value))
    *PUSH(curve->points, curve->count) = point;
}

void chart_add(struct chart *chart, struct panel panel, const struct cell *cell, const char *metric,
               struct point point) {
  const struct caution *caution = caution_on(chart->analysis, cell);
  if (caution)
    list_add_new(&chart->notes,
                 format("A ring or a star means %s: %s.", caution->name, caution->words));
  double highest = has_interval(point.y) ? point.y.high : quoted_value(point.y);
  if (panel.y.limit > 0 && highest > panel.y.limit)
    list_add_new(&chart->notes, "An arrow marks what goes off the scale; the tables have it.");
  if (is_bound(point.y))
    list_add_new(&chart->notes,
                 "A > or a ring marks a lower bound: the program was stopped on purpose.");
  if (fails_conformance(cell->run, cell->strategy))
    list_add_new(&chart->notes, FAILING_NOTE);
  if (caution || (panel.kind == PANEL_LINES && is_bound(point.y)))
    point.flagged = true;
  if (isnan(point.y.value) || isnan(point.x))
    list_add_new(&chart->missing,
                 format("%s (%s)", cell->strategy, absence_of(chart->analysis, cell, metric)));
  else
    curve_add(chart_curve(chart, panel, cell->strategy, ""), point);
  if (!chart->cases.count || chart->cases.cases[chart->cases.count - 1] != cell->of)
    *PUSH(chart->cases.cases, chart->cases.count) = cell->of;
}

/* Each family gets a panel, which repeats the yardsticks. */
static void split_last_panel(struct chart *chart) {
  struct panel all = chart->panels[--chart->count], part = {all.kind, .x = all.x, .y = all.y};
  for (const struct curve *own = all.curves; own->strategy; own++)
    for (const struct curve *c = all.curves; c->strategy; c++) {
      part.title = own->style.family;
      if (c == own || run_strategy(chart->analysis->run, c->strategy)->yardstick)
        *chart_curve(chart, part, c->strategy, c->form) = *c;
    }
}

bool chart_finish(struct chart *chart) {
  double least = NAN, most = NAN;
  bool intervals = false;
  for (size_t i = 0; i < chart->count; i++)
    for (const struct curve *c = chart->panels[i].curves; c->strategy; c++)
      for (const struct point *point = c->points; point < c->points + c->count; point++) {
        if (point->y.n == 0)
          continue; /* it is a published one */
        least = fmin(least, (double)point->y.n);
        most = fmax(most, (double)point->y.n);
        if (has_interval(point->y))
          intervals = true;
      }
  if (isnan(most))
    return false;
  const char *rounds = least < most ? format("%g to %g", least, most) : format("%g", most);
  const struct panel *last = &chart->panels[chart->count - 1];
  if (chart->pooled)
    list_add(&chart->notes, "All rounds together.");
  else if (last->kind == PANEL_STACKS)
    list_add(&chart->notes, "One sampled run of each program divides its bar.");
  else if (intervals)
    list_add_format(&chart->notes, "Medians of %s rounds; thin lines are 95%% intervals.", rounds);
  else if (most > 1)
    list_add_format(&chart->notes, "From %s rounds, too few for 95%% intervals.", rounds);
  else
    list_add(&chart->notes, "From one run of each program, so without intervals.");
  if (chart->missing.count)
    list_add_format(&chart->notes, "Missing points: %s.", list_join(&chart->missing, ", "));
  if (last->kind == PANEL_LINES && last->count > CURVES_A_PANEL && !chart->whole)
    split_last_panel(chart);
  if (chart->count > MOST_PANELS) {
    list_add_format(&chart->notes, "These are %d panels of %zu; summary.csv has all.", MOST_PANELS,
                    chart->count);
    chart->count = MOST_PANELS;
  }
  return true;
}
