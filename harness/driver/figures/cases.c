/* The figures that explain one case, from its probe pass. */
#include "driver/figures/gallery.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/metrics.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <ctype.h>

static struct chart rows_chart(const struct gallery *gallery, const struct run_case *c,
                               const char *title) {
  struct chart chart = chart_of_case(
      gallery, c, format("%s: %c%s", case_name(gallery->run, c), tolower(*title), title + 1), NULL);
  chart.kind = CHART_ROWS;
  return chart;
}

/* A metric that is zero for every strategy joins `zeros` instead. */
static void add_panel(struct chart *chart, const struct run_case *c, const char *metric,
                      struct list *zeros) {
  if (chart->category_count == MAX_CATEGORIES || !case_has(c, metric))
    return;
  bool all_zero = true;
  for (size_t i = 0; i < c->cell_count; i++)
    all_zero &= !(fabs(cell_median(&c->cells[i], metric).value) > 0);
  if (all_zero) {
    list_add(zeros, metric_title(metric));
    return;
  }
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (!cell_is_control(cell))
      curve_add(chart_curve(chart, cell->strategy, NULL),
                (struct point){.x = (double)chart->category_count, .y = cell_median(cell, metric)},
                cell);
  chart->categories[chart->category_count++] =
      (struct category){metric_title(metric), metric_unit(chart->run, metric), false};
}

/* Frees the list. */
static void add_panels(struct chart *chart, const struct run_case *c, struct list metrics) {
  struct list zeros = {0};
  for (size_t i = 0; i < metrics.count; i++)
    add_panel(chart, c, format("%s", metrics.items[i]), &zeros);
  if (zeros.count)
    list_add_format(&chart->notes, "Zero for every strategy: %s.", list_join(&zeros, ", "));
}

static void add_set(struct gallery *gallery, const struct run_case *c, int index,
                    enum figure_section section) {
  const struct metric_set *set = &metric_sets[index];
  if (index == SET_OVERHEAD && !case_has(c, set->metrics[0]))
    return;
  struct chart chart = rows_chart(gallery, c, set->title);
  add_panels(&chart, c, list_of(set->metrics));
  gallery_add(gallery, section, format("%s-%s", set->name, case_name(gallery->run, c)), &chart);
}

struct series_figure {
  const char *series, *title, *x_label, *x_unit;
  bool x_is_log;
  const char *y_label, *y_unit;
  enum figure_section section;
};

static const struct series_figure mmu = {"mmu",    "minimum mutator utilisation, higher is better",
                                         "window", "s",
                                         true,     "least share spent running",
                                         "share",  SECTION_PAUSES},
                                  overhead = {"overhead",
                                              "space overhead by block size",
                                              "block size in words",
                                              "count",
                                              false,
                                              "(top heap − live) ÷ live",
                                              "share",
                                              SECTION_MEMORY},
                                  census[] = {
                                      {"occupancy",
                                       "occupancy of the root store at each major cycle", "time",
                                       "s", false, "live slots ÷ slots", "share", SECTION_MEMORY},
                                      {"bytes_per_root", "bytes a root at each major cycle", "time",
                                       "s", false, "bytes a live root", "bytes", SECTION_MEMORY}};

static void add_series(struct gallery *gallery, const struct run_case *c,
                       const struct series_figure *figure) {
  const char *subject = case_name(gallery->run, c);
  struct chart chart = chart_of_case(gallery, c, format("%s: %s", subject, figure->title), NULL);
  chart.x = (struct axis){.label = figure->x_label,
                          .unit = figure->x_unit,
                          .scale = figure->x_is_log ? SCALE_LOG : SCALE_LINEAR};
  chart.y = (struct axis){.label = figure->y_label,
                          .unit = figure->y_unit,
                          .scale = !same(figure->y_unit, "share") ? SCALE_AUTO : SCALE_LINEAR};
  chart.split = figure == &mmu ? SPLIT_IF_MANY : SPLIT_SOONER;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct series *series = cell_series(cell, figure->series);
    if (cell_is_control(cell))
      continue;
    struct curve *curve = chart_curve(&chart, cell->strategy, NULL);

    for (size_t i = 0; series && i < series->count; i++)
      if (series->points[i].x > 0 || !figure->x_is_log)
        curve_add(curve,
                  (struct point){.x = series->points[i].x, .y = exactly(series->points[i].y)},
                  cell);
    if (!series)
      curve_add(curve, (struct point){.y = NO_ESTIMATE}, cell);
  }
  gallery_add(gallery, figure->section, format("%s-%s", figure->series, subject), &chart);
}

/* A strategy without pools counts millions of nodes, so counts of pools become shares. */
static void add_occupancy_histogram(struct gallery *gallery, const struct run_case *c) {
  enum { FIFTHS = 5 };
  struct chart chart = rows_chart(gallery, c, "share of pools by occupancy");
  chart.one_scale = true;
  chart.y.scale = SCALE_LINEAR;
  for (int i = 0; i < FIFTHS; i++)
    chart.categories[chart.category_count++] =
        (struct category){format("%d%% to %d%% full", 20 * i, 20 * i + 20), "share", false};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct series *series = cell_series(cell, "occupancy_histogram");
    double pools[FIFTHS] = {0}, total = 0;
    for (size_t i = 0; series && i < series->count; i++) {
      pools[(int)fmin(fmax(0, series->points[i].x * FIFTHS), FIFTHS - 1)] += series->points[i].y;
      total += series->points[i].y;
    }
    for (int i = 0; total > 0 && i < FIFTHS; i++)
      curve_add(chart_curve(&chart, cell->strategy, NULL),
                (struct point){.x = i, .y = exactly(pools[i] / total)}, cell);
  }
  gallery_add(gallery, SECTION_MEMORY, format("occupancy_histogram-%s", case_name(gallery->run, c)),
              &chart);
}

static void add_domains(struct gallery *gallery, const struct run_case *c) {
  enum { DOMAINS_SHOWN = 4 };
  static const char *const counters[] = {"creates", "deletes", "deferred_deletes"};
  if (!case_has(c, "pause_domain1_max") && !case_has(c, "domain1_creates"))
    return;
  struct chart chart = rows_chart(gallery, c, "counters of the first domains");
  struct list metrics = {0};
  for (int domain = 0; domain < DOMAINS_SHOWN; domain++)
    for (size_t i = 0; i < COUNT_OF(counters); i++)
      list_add_format(&metrics, "domain%d_%s", domain, counters[i]);
  add_panels(&chart, c, metrics);
  gallery_add(gallery, SECTION_STATISTICS, format("domains-%s", case_name(gallery->run, c)),
              &chart);
  for (int domain = 0;
       gallery->everything ? case_has(c, format("pause_domain%d_max", domain)) : domain < 2;
       domain++)
    add_distribution_figures(gallery, c, format("pause_domain%d", domain),
                             format("GC pauses of domain %d", domain), true);
}

void add_case_figures(struct gallery *gallery, const struct run_case *c, bool in_detail) {
  /* Cases that ask for no particular figure get them all. */
  bool any = gallery->everything || (in_detail && c->tags.count == 0);
  bool general = any || (in_detail && list_has(&c->tags, "global_roots"));
  bool server = in_detail && list_has(&c->tags, "server");

  if (in_detail || !list_has(&c->tags, "micro"))
    add_distribution_figures(gallery, c, "pause", "GC pauses", general || server);
  if (any || server || (general && same(c->workload, "permutations"))) {
    add_distribution_figures(gallery, c, "pause_minor", "minor GC pauses", true);
    add_distribution_figures(gallery, c, "pause_major", "major GC pauses", true);
  }
  if (general || server) {
    add_series(gallery, c, &mmu);
    add_set(gallery, c, SET_SCANS, SECTION_PAUSES);
  }
  if (general) {
    add_set(gallery, c, SET_GC, SECTION_STATISTICS);
    add_set(gallery, c, SET_COUNTERS, SECTION_STATISTICS);
    add_set(gallery, c, SET_HEAP, SECTION_MEMORY);
  }
  if (any || list_has(&c->tags, "census")) {
    for (size_t i = 0; i < COUNT_OF(census); i++)
      add_series(gallery, c, &census[i]);
    add_occupancy_histogram(gallery, c);
  }
  add_series(gallery, c, &overhead);
  add_set(gallery, c, SET_OVERHEAD, SECTION_MEMORY);
  if (!in_detail)
    return;

  add_domains(gallery, c);
  add_distribution_figures(gallery, c, "latency", "request latency", true);
  add_set(gallery, c, SET_MICRO, SECTION_LATENCY);
  static const char *const operations[] = {"create", "get", "modify", "delete"};
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    add_distribution_figures(gallery, c, operations[i],
                             format("single %s calls (clock included)", operations[i]), true);
  if (gallery->everything) {
    add_distribution_figures(gallery, c, "root_scan_minor", "minor root scans", true);
    add_distribution_figures(gallery, c, "root_scan_major", "major root scans", true);
  }
}
