#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

struct chart chart_of_case(const struct analysis *analysis, const struct run_case *c,
                           const char *title, const char *except) {
  struct chart chart = {.analysis = analysis, .title = title};
  if (*c->title)
    list_add(&chart.notes, c->title);
  list_add_format(&chart.notes, "%sSettings: %s.",
                  except && same(except, "ocaml") ? "" : format("OCaml %s. ", c->ocaml),
                  case_settings_text(c, except));
  return chart;
}

struct curve *chart_curve(struct chart *chart, const char *strategy, const char *form,
                          const char *panel) {
  for (size_t i = 0; i < chart->curve_count; i++) {
    struct curve *curve = &chart->curves[i];
    if (same(curve->strategy, strategy) && same(curve->form, form) && same(curve->panel, panel))
      return curve;
  }
  struct curve curve = {strategy, form, panel, "",
                        .style = style_of(chart->analysis->run, strategy)};
  struct curve *place = PUSH(chart->curves, chart->curve_count);
  for (; place > chart->curves && place[-1].style.order > curve.style.order; place--)
    *place = place[-1];
  *place = curve;
  return place;
}

void curve_add(struct curve *curve, struct point point) {
  if (!isnan(point.y.value))
    *PUSH(curve->points, curve->count) = point;
}

void chart_add(struct chart *chart, const struct cell *cell, const char *metric,
               struct point point) {
  struct curve *curve = chart_curve(chart, cell->strategy, "", "");
  if (isnan(point.y.value))
    list_add_new(&curve->absences, absence_of(chart->analysis, cell, metric));
  curve_add(curve, point);
  if (!chart->cases.count || chart->cases.cases[chart->cases.count - 1] != cell->of)
    *PUSH(chart->cases.cases, chart->cases.count) = cell->of;
}

bool chart_caution(struct chart *chart, const struct cell *cell) {
  const struct caution *caution = caution_on(chart->analysis, cell);
  if (caution)
    list_add_new(&chart->notes,
                 format("A ring or a star means %s: %s.", caution->name, caution->words));
  return caution != NULL;
}

bool chart_has_intervals(const struct chart *chart) {
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].count; j++)
      if (has_interval(chart->curves[i].points[j].y))
        return true;
  return false;
}
