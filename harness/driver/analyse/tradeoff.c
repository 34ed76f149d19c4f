/* A strategy that makes the collector run more often looks small at any one setting, and pays in
   time. So only curves compare memory. */
#include "driver/analyse/analysis.h"

enum { LEAST_POINTS = 3 };

struct sweep tradeoff_cases(struct sweep cases, const char *setting) {
  const struct run_case *last = NULL;
  for (size_t i = 0; i < cases.count; i++)
    if (!isnan(case_number(cases.cases[i], setting)))
      last = cases.cases[i];
  struct sweep alike = {0};
  for (size_t i = 0; last && i < cases.count; i++) {
    const struct run_case *c = cases.cases[i];
    if (same(c->workload, last->workload) && !isnan(case_number(c, setting)) &&
        same(case_settings_text(c, setting), case_settings_text(last, setting)))
      *PUSH(alike.cases, alike.count) = c;
  }
  return sweep_along(alike, setting);
}

struct spot {
  const struct cell *cell;
  double x; /* its median of the metric that is made equal */
};

/* One strategy's, in the order of x. */
struct spots {
  struct spot *items;
  size_t count;
};

static int by_x(const void *a, const void *b) {
  const struct spot *p = a, *q = b;
  return (p->x > q->x) - (p->x < q->x);
}

/* None, if they are too few for a curve. A program that was stopped has no point. */
static struct spots spots_of(struct sweep cases, const char *strategy, const char *x_metric,
                             const char *metric) {
  struct spots spots = {0};
  for (size_t i = 0; i < cases.count; i++) {
    const struct cell *cell = case_cell(cases.cases[i], strategy);
    double x = cell_median(cell, x_metric).value;
    if (x > 0 && cell_median(cell, metric).value > 0 && !cell->stopped)
      *PUSH(spots.items, spots.count) = (struct spot){cell, x};
  }
  if (spots.count < LEAST_POINTS)
    return (struct spots){0};
  qsort(spots.items, spots.count, sizeof *spots.items, by_x);
  return spots;
}

/* NULL if the cell lacks that round of that metric. */
static const struct observation *observation_like(const struct cell *cell,
                                                  const struct observation *like) {
  for (size_t i = 0; i < cell->observation_count; i++)
    if (cell->observations[i].metric == like->metric && cell->observations[i].round == like->round)
      return &cell->observations[i];
  return NULL;
}

/* Between two points, a curve is taken for straight on logarithmic axes. It is never extended: past
 * its last point it stays there, and before its first it has no value. */
static void read_off(struct cell *made, struct spots spots, double x, const char *metric) {
  size_t count = 0;
  while (count < spots.count && spots.items[count].x <= x)
    count++;
  if (count == 0)
    return;
  struct spot below = spots.items[count - 1], above = below;
  double weight = 0;
  if (count < spots.count) {
    above = spots.items[count];
    weight = log(x / below.x) / log(above.x / below.x);
  }
  for (size_t i = 0; i < below.cell->observation_count; i++) {
    struct observation seen = below.cell->observations[i];
    if (!same(made->run->metrics[seen.metric].name, metric))
      continue;
    const struct observation *other = observation_like(above.cell, &seen);
    if (!other || other->host != seen.host)
      continue;
    seen.value = pow(seen.value, 1 - weight) * pow(other->value, weight);
    *PUSH(made->observations, made->observation_count) = seen;
  }
}

struct level level_find(const struct question *question, struct sweep cases, const char *metric) {
  struct level level = {.cases = tradeoff_cases(cases, question->along)};
  if (level.cases.count == 0)
    return level;
  const struct run_case *first = level.cases.cases[0];
  struct spots *curves = allocate(first->cell_count, sizeof *curves);
  double least = INFINITY;
  for (size_t i = 0; i < first->cell_count; i++) {
    curves[i] = spots_of(level.cases, first->cells[i].strategy, question->at_equal, metric);
    if (curves[i].count == 0 || !takes_part(question, &first->cells[i]))
      continue;
    struct spot leanest = curves[i].items[0];
    level.value = fmax(level.value, leanest.x);
    if (leanest.x < least) {
      least = leanest.x;
      level.leanest = leanest.cell;
    }
  }

  struct run_case *made = NEW(struct run_case);
  *made = *first;
  made->label = first->group;
  made->cells = allocate(first->cell_count, sizeof *made->cells);
  for (size_t i = 0; i < first->cell_count; i++) {
    made->cells[i] = (struct cell){first->cells[i].run, made, .strategy = first->cells[i].strategy};
    read_off(&made->cells[i], curves[i], level.value, metric);
  }
  level.at = made;
  return level;
}
