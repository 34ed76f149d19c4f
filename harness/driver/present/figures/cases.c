/* The figures that explain one case, from its probe pass. */
#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

#include <ctype.h>

static struct chart titled_chart(const struct gallery *gallery, const struct run_case *c,
                                 const char *title) {
  return chart_of_case(gallery->analysis, c,
                       format("%s: %s", case_name(gallery->analysis->run, c), title), NULL);
}

/* A panel for each metric, in as many figures as that takes. One of the probe's that is zero for
 * every strategy is named instead. */
static void add_metrics(struct gallery *gallery, const struct run_case *c,
                        const struct topic *set) {
  const struct analysis *analysis = gallery->analysis;
  struct list metrics = metrics_in(analysis, c, &set->metrics);
  for (size_t i = 0; i < metrics.count;) {
    struct chart chart =
        titled_chart(gallery, c, format("%c%s", tolower(*set->title), set->title + 1));
    struct list zeros = {0};
    chart.kind = CHART_ROWS;
    for (; i < metrics.count && chart.category_count < MAX_CATEGORIES; i++) {
      const char *metric = metrics.items[i];
      struct measure measure = measure_of(analysis, c, metric);
      bool all_zero = !list_has(&analysis->own_metrics, metric);
      for (size_t j = 0; j < c->cell_count; j++)
        all_zero &= !(fabs(cell_median(&c->cells[j], metric).value) > 0);
      if (all_zero) {
        list_add(&zeros, measure.title);
        continue;
      }
      for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
        if (!cell_is_control(cell))
          chart_add(
              &chart, cell, metric,
              (struct point){.x = (double)chart.category_count, .y = cell_median(cell, metric)});
      chart.categories[chart.category_count++] =
          (struct category){with_unit(measure.title, measure.unit), measure.unit, false};
    }
    if (zeros.count)
      list_add_format(&chart.notes, "Zero for every strategy: %s.", list_join(&zeros, ", "));
    gallery_add(gallery, set->heading, format("%s-%s", set->name, case_name(analysis->run, c)),
                &chart);
  }
}

/* For a series whose x is a share: the share of its total that falls in each bin of x. */
static void add_bins(struct chart *chart, const struct cell *cell, const struct series *series,
                     const struct topic *topic) {
  int bins = (int)fmin((double)topic->bins, MAX_CATEGORIES);
  double sums[MAX_CATEGORIES] = {0}, total = 0;
  for (size_t i = 0; i < series->count; i++) {
    sums[(int)fmin(fmax(0, series->points[i].x * (double)bins), bins - 1)] += series->points[i].y;
    total += series->points[i].y;
  }
  chart->kind = CHART_ROWS;
  chart->one_scale = true;
  chart->y.scale = SCALE_LINEAR;
  chart->category_count = bins;
  for (int i = 0; i < bins; i++) {
    chart->categories[i] = (struct category){
        format("%d%% to %d%% %s", 100 * i / bins, 100 * (i + 1) / bins, topic->label), "share",
        false};
    if (total > 0)
      chart_add(chart, cell, series->name, (struct point){.x = i, .y = exactly(sums[i] / total)});
  }
}

static void add_series(struct gallery *gallery, const struct run_case *c, const char *name) {
  const struct analysis *analysis = gallery->analysis;
  const struct topic *topic = study_topic(&analysis->study, "series", name);
  struct measure measure = measure_of(analysis, c, name);
  struct chart chart = titled_chart(gallery, c, topic ? topic->title : measure.title);
  bool log = topic && topic->log;
  chart.split = log ? SPLIT_IF_MANY : SPLIT_SOONER;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct series *series = cell_series(cell, name);
    if (!series && !cell_is_control(cell) && !(topic && topic->bins))
      chart_add(&chart, cell, name, (struct point){.y = NO_ESTIMATE});
    if (series && topic && topic->bins)
      add_bins(&chart, cell, series, topic);
    if (!series || chart.kind == CHART_ROWS)
      continue;
    const char *unit = *measure.unit ? measure.unit : series->unit;
    unit = topic && *topic->unit ? topic->unit : unit;
    chart.x = (struct chart_axis){.label = with_unit(series->x, series->x_unit),
                                  .unit = series->x_unit,
                                  .scale = log     ? SCALE_LOG
                                           : topic ? SCALE_LINEAR
                                                   : SCALE_AUTO};
    chart.y = (struct chart_axis){.label = topic ? topic->label : with_unit(measure.title, unit),
                                  .unit = unit,
                                  .scale = same(unit, "share") ? SCALE_LINEAR : SCALE_AUTO};
    for (size_t i = 0; i < series->count; i++)
      if (series->points[i].x > 0 || !log)
        chart_add(&chart, cell, name,
                  (struct point){.x = series->points[i].x, .y = exactly(series->points[i].y)});
  }
  gallery_add(gallery, topic ? topic->heading : HEADING_OWN,
              format("%s-%s", name, case_name(analysis->run, c)), &chart);
}

/* Of the probe's histograms, series and sets of metrics, those that `wishes` names. */
static void add_wishes(struct gallery *gallery, const struct run_case *c,
                       const struct list *wishes) {
  const struct study *study = &gallery->analysis->study;
  struct list histograms = histograms_in(c), series = series_in(c);
  for (size_t i = 0; i < histograms.count; i++) {
    const char *name = histograms.items[i];
    bool known = study_topic(study, "histogram", name);
    if (known && (gallery->everything || list_has(wishes, name)))
      add_histogram_figure(gallery, c, name, false);
    if (known && (gallery->everything || list_has(wishes, format("%s-density", name))))
      add_histogram_figure(gallery, c, name, true);
  }
  for (const struct topic *topic = study->topics; topic && topic->kind; topic++)
    if (list_has(wishes, topic->name) && same(topic->kind, "table"))
      add_metrics(gallery, c, topic);
    else if (list_has(wishes, topic->name) && same(topic->kind, "series") &&
             list_has(&series, topic->name))
      add_series(gallery, c, topic->name);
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
  const struct study *study = &gallery->analysis->study;
  struct list histograms = histograms_in(c), series = series_in(c);
  for (size_t i = 0; i < histograms.count; i++) {
    const char *name = histograms.items[i];
    bool first = is_new(seen, c, format("histogram %s", name));
    if (study_topic(study, "histogram", name) || !(first || featured))
      continue;
    add_histogram_figure(gallery, c, name, false);
    if (first || gallery->everything)
      add_histogram_figure(gallery, c, name, true);
  }
  for (size_t i = 0; i < series.count; i++)
    if ((is_new(seen, c, format("series %s", series.items[i])) || featured) &&
        !study_topic(study, "series", series.items[i]))
      add_series(gallery, c, series.items[i]);
}

/* A sweep of numbers is explained by its last case. What the workloads measure comes first, so that
 * the limit on figures cuts the probe's instead. */
void add_case_figures(struct gallery *gallery) {
  const struct analysis *analysis = gallery->analysis;
  const struct sweeps *sweeps = &analysis->sweeps;
  struct map seen = {0};
  for (const struct sweep *sweep = sweeps->items; sweep < sweeps->items + sweeps->count; sweep++)
    for (size_t i = sweep->count; i-- > 0;) {
      const struct run_case *c = sweep->cases[i];
      bool featured = sweep->numeric ? i + 1 == sweep->count : !c->tags.count || !sweep->setting;
      add_own(gallery, c, featured || gallery->everything, &seen);
      if (!sweep->setting)
        add_metrics(gallery, c,
                    &(struct topic){.name = "metrics",
                                    .title = "Its own metrics",
                                    .heading = HEADING_OWN,
                                    .metrics = analysis->own_metrics});
    }
  for (const struct sweep *sweep = sweeps->items; sweep < sweeps->items + sweeps->count; sweep++)
    for (size_t i = gallery->everything ? 0 : sweep->count - 1; i < sweep->count; i++) {
      const struct run_case *c = sweep->cases[i];
      struct topic wishes = wishes_of(gallery, c);
      if (c->rounds[PASS_PROBE] && (is_new(&seen, c, "") || gallery->everything))
        list_extend(&wishes.each, &wishes.first);
      add_wishes(gallery, c, &wishes.each);
    }
}
