#include "driver/figures/chart.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/summary.h"

#include <stdlib.h>

struct curve *chart_curve(struct chart *chart, const char *strategy, const char *form) {
  for (struct curve *curve = chart->curves; curve < chart->curves + chart->curve_count; curve++)
    if (same(curve->strategy, strategy) && !curve->form == !form)
      return curve;
  struct curve curve = {strategy, form, style_of(strategy, &chart->run->strategies), NULL, 0, NULL};
  chart->curves = with_room(chart->curves, chart->curve_count, sizeof curve);
  size_t place = chart->curve_count++;
  for (; place > 0 && chart->curves[place - 1].style.order > curve.style.order; place--)
    chart->curves[place] = chart->curves[place - 1];
  chart->curves[place] = curve;
  return &chart->curves[place];
}

void curve_add(struct curve *curve, struct point point, const struct cell *cell) {
  if (isnan(point.y.value)) {
    if (!curve->absence || (cell && cell_worst_status(cell) > STATUS_OK))
      curve->absence = cell_absence(cell);
    return;
  }
  curve->points = with_room(curve->points, curve->count, sizeof point);
  curve->points[curve->count++] = point;
}

struct estimate exactly(double value) {
  return (struct estimate){1, value, NAN, NAN};
}

bool chart_is_empty(const struct chart *chart) {
  for (size_t i = 0; i < chart->curve_count; i++)
    if (chart->curves[i].count)
      return false;
  return true;
}

bool chart_has_intervals(const struct chart *chart) {
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].count; j++)
      if (!isnan(chart->curves[i].points[j].y.low))
        return true;
  return false;
}
