/* The figures that explain one case, from its probe pass. */
#include "driver/present/figures/figures.h"

static struct chart titled_chart(const struct analysis *analysis, const struct run_case *c,
                                 const char *title) {
  return chart_of_case(analysis, c, format("%s: %s", case_name(analysis->run, c), title), NULL);
}

static bool is_zero_for_all(const struct run_case *c, const char *metric) {
  for (size_t i = 0; i < c->cell_count; i++)
    if (fabs(cell_median(&c->cells[i], metric).value) > 0)
      return false;
  return true;
}

/* A panel for each metric. One of the probe's that is zero for every strategy is named instead. */
static void add_metrics(struct gallery *gallery, const struct run_case *c, struct metric_set set,
                        struct list names) {
  const struct analysis *analysis = gallery->analysis;
  struct list metrics = metrics_in(analysis, c, &names), zeros = {0};
  struct chart chart =
      titled_chart(analysis, c, format("%c%s", tolower(*set.title), set.title + 1));
  chart.own_scales = true;
  for (size_t i = 0; i < metrics.count; i++) {
    const char *metric = metrics.items[i];
    struct measure measure = measure_of(analysis, c, metric);
    if (!list_has(&analysis->own_metrics, metric) && is_zero_for_all(c, metric)) {
      list_add(&zeros, measure.title);
      continue;
    }
    struct panel panel = {PANEL_ROWS, with_unit(measure.title, measure.unit),
                          .y = {.unit = measure.unit}};
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (!cell_is_control(cell))
        chart_add(&chart, panel, cell, metric, (struct point){.y = cell_median(cell, metric)});
  }
  if (zeros.count)
    list_add_format(&chart.notes, "Zero for every strategy: %s.", list_join(&zeros, ", "));
  gallery_add(gallery, set.heading, format("%s-%s", set.name, case_name(analysis->run, c)), &chart);
}

/* For a series whose x is a share: the share of its total that falls in each bin of x. */
static void add_bins(struct chart *chart, const struct cell *cell, const struct series *series,
                     const struct curve_look *look) {
  double *sums = allocate(look->bins, sizeof *sums), total = 0;
  for (size_t i = 0; i < series->count; i++) {
    sums[(int)fmin(fmax(0, series->points[i].x * (double)look->bins), look->bins - 1)] +=
        series->points[i].y;
    total += series->points[i].y;
  }
  for (int i = 0; total > 0 && i < look->bins; i++) {
    const char *title =
        format("%d%% to %d%% %s", 100 * i / look->bins, 100 * (i + 1) / look->bins, look->label);
    chart_add(chart, (struct panel){PANEL_ROWS, title, .y = {.unit = "share", .linear = true}},
              cell, series->name, (struct point){.y = exactly(sums[i] / total)});
  }
}

/* A workload's own series has no look. */
static void add_points(struct chart *chart, const struct cell *cell, const struct series *series,
                       const struct curve_look *look) {
  struct measure measure = measure_of(chart->analysis, cell->of, series->name);
  const char *unit = *measure.unit ? measure.unit : series->unit;
  if (look && look->unit)
    unit = look->unit;
  struct panel panel = {PANEL_LINES,
                        "",
                        {with_unit(series->x, series->x_unit), .unit = series->x_unit},
                        .y = {with_unit(measure.title, unit), unit, .linear = same(unit, "share")}};
  if (look) {
    panel.x.linear = !look->log;
    panel.y.label = look->label;
  }
  bool is_logarithmic = look && look->log;
  for (const struct series_point *p = series->points; p < series->points + series->count; p++)
    if (p->x > 0 || !is_logarithmic)
      chart_add(chart, panel, cell, series->name, (struct point){p->x, .y = exactly(p->y)});
}

static void add_series(struct gallery *gallery, const struct run_case *c, const char *name) {
  const struct curve_look *look = look_for(series_looks, name);
  const char *title = look ? look->title : measure_of(gallery->analysis, c, name).title;
  struct chart chart = titled_chart(gallery->analysis, c, title);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct series *series = cell_series(cell, name);
    if (series && look && look->bins)
      add_bins(&chart, cell, series, look);
    else if (series)
      add_points(&chart, cell, series, look);
    else if (!cell_is_control(cell))
      chart_add(&chart, (struct panel){0}, cell, name, (struct point){.y = NO_ESTIMATE});
  }
  gallery_add(gallery, look ? look->heading : HEADING_OWN,
              format("%s-%s", name, case_name(gallery->analysis->run, c)), &chart);
}

/* Returns whether it was not there before. */
static bool is_new(struct map *seen, const struct run_case *c, const char *what) {
  const char *key = format("%s\n%s\n%s", c->ocaml, c->workload, what);
  bool absent = !map_get(seen, key);
  map_set(seen, key, c);
  return absent;
}

/* A workload's own histograms and series: those of a featured case, and any not yet drawn. */
static void add_own(struct gallery *gallery, const struct run_case *c, bool featured,
                    struct map *seen) {
  struct list histograms = histograms_in(c), series = series_in(c);
  for (size_t i = 0; i < histograms.count; i++) {
    const char *name = histograms.items[i];
    if (look_for(histogram_looks, name))
      continue;
    bool first = is_new(seen, c, format("histogram %s", name));
    if (first || featured)
      add_percentile_figure(gallery, c, name, NULL);
    if (first || gallery->everything)
      add_density_figure(gallery, c, name);
  }
  for (size_t i = 0; i < series.count; i++) {
    const char *name = series.items[i];
    if (look_for(series_looks, name))
      continue;
    bool first = is_new(seen, c, format("series %s", name));
    if (first || featured)
      add_series(gallery, c, name);
  }
}

/* Of the probe's histograms, sets of metrics and series, those that `wishes` names. */
static void add_wishes(struct gallery *gallery, const struct run_case *c, struct list wishes) {
  struct list histograms = histograms_in(c);
  for (size_t i = 0; i < histograms.count; i++) {
    const char *name = histograms.items[i];
    if (gallery->everything || list_has(&wishes, name))
      add_percentile_figure(gallery, c, name, NULL);
    if (gallery->everything || list_has(&wishes, format("%s-density", name)))
      add_density_figure(gallery, c, name);
  }
  for (const struct metric_set *set = metric_sets; set->name; set++)
    if (list_has(&wishes, set->name))
      add_metrics(gallery, c, *set, words_of(set->metrics));
  for (const struct curve_look *look = series_looks; look->name; look++)
    if (list_has(&wishes, look->name))
      add_series(gallery, c, look->name);
}

/* A sweep of numbers is explained by its last case, and one of names by each unless tags choose. */
static bool is_featured(const struct sweep *sweep, size_t index) {
  if (sweep->numeric)
    return index + 1 == sweep->count;
  return !sweep->setting || sweep->cases[index]->tags.count == 0;
}

static void add_probe_figures(struct gallery *gallery, const struct run_case *c, struct map *seen) {
  struct tag tag = wishes_of(gallery, c);
  struct list wishes = words_of(tag.each), of_first = words_of(tag.first);
  if (c->rounds[PASS_PROBE] && (gallery->everything || is_new(seen, c, "probe")))
    list_extend(&wishes, &of_first);
  add_wishes(gallery, c, wishes);
}

/* What the workloads measure comes first, so that the limit on figures cuts the probe's instead. */
void add_case_figures(struct gallery *gallery) {
  const struct analysis *analysis = gallery->analysis;
  const struct sweeps *sweeps = &analysis->sweeps;
  const struct metric_set own = {"metrics", "Its own metrics", .heading = HEADING_OWN};
  struct map seen = {0};
  for (const struct sweep *sweep = sweeps->items; sweep < sweeps->items + sweeps->count; sweep++)
    for (size_t i = sweep->count; i-- > 0;) {
      add_own(gallery, sweep->cases[i], gallery->everything || is_featured(sweep, i), &seen);
      if (!sweep->setting)
        add_metrics(gallery, sweep->cases[i], own, analysis->own_metrics);
    }
  for (const struct sweep *sweep = sweeps->items; sweep < sweeps->items + sweeps->count; sweep++)
    for (size_t i = 0; i < sweep->count; i++)
      if (gallery->everything || i + 1 == sweep->count)
        add_probe_figures(gallery, sweep->cases[i], &seen);
}
