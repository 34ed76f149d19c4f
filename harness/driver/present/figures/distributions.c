/* Histograms as figures and as HdrHistogram's text files. */
#include "driver/present/figures/figures.h"

#include "driver/base/files.h"
#include "driver/base/text.h"

enum { POINTS_A_DECADE = 6, BINS_A_DECADE = 8, SAMPLES_FOR_DENSITY = 100 };

/* Only the percentiles that the axis names have a marker and an interval. */
static void add_percentile(struct curve *curve, const struct distribution *distribution, double x,
                           double percent, bool named) {
  struct estimate y = distribution_median(distribution, percent);
  /* A logarithmic axis has no place for 0 ns. */
  y = (struct estimate){y.n, fmax(y.value, 1), named && y.low >= 0 ? fmax(y.low, 1) : NAN,
                        named && y.high >= 0 ? fmax(y.high, 1) : NAN};
  curve_add(curve, (struct point){x, y, .unmarked = !named});
}

void percentile_curve(struct curve *curve, const struct distribution *distribution) {
  double count = (double)distribution->count / (double)distribution->round_count;
  for (int i = 0; pow(10, (double)i / POINTS_A_DECADE) < count; i++) {
    bool median = i == 2; /* that step is at 2.15, the nearest to the median's 2 */
    double x = median ? 2 : pow(10, (double)i / POINTS_A_DECADE);
    add_percentile(curve, distribution, x, 100 - 100 / x,
                   median || (i && i % POINTS_A_DECADE == 0));
  }
  add_percentile(curve, distribution, count, 100, true);
}

static int bin_of(uint64_t value) {
  return (int)floor(BINS_A_DECADE * log10(fmax((double)value, 1)));
}

/* The share of samples in bins of equal width on a logarithmic axis. */
static void density_curve(struct curve *curve, const struct distribution *distribution) {
  struct histogram histogram;
  distribution_total(distribution, &histogram);
  double shares[20 * BINS_A_DECADE] = {0};
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
    if (histogram.buckets[i])
      shares[1 + bin_of(histogram_bucket_low(i))] +=
          (double)histogram.buckets[i] / (double)histogram.count;
  for (int bin = 0; bin < 20 * BINS_A_DECADE - 1; bin++)
    if (shares[bin] || shares[bin + 1] || (bin && shares[bin - 1]))
      curve_add(curve, (struct point){.x = pow(10, (bin - 0.5) / BINS_A_DECADE),
                                      .y = exactly(shares[bin])});
}

/* The tail, as the tables have it. */
static const char *tail_text(const struct cell *cell, const char *name) {
  static const char *const figures[][2] = {{"p99", "p99"}, {"p999", "p99.9"}, {"max", "max"}};
  struct list parts = {0};
  for (size_t i = 0; i < COUNT_OF(figures); i++) {
    double value = cell_median(cell, format("%s_%s", name, figures[i][0])).value;
    if (!isnan(value))
      list_add_format(&parts, "%s %s", figures[i][1], quantity(value, "ns"));
  }
  return list_join(&parts, ", ");
}

static void export_histograms(const char *directory, const struct run_case *c, const char *name) {
  make_directories(directory);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    if (!distribution)
      continue;
    struct histogram histogram;
    distribution_total(distribution, &histogram);
    const char *path = format("%s/%s.hgrm", directory, slug(cell->strategy));
    FILE *file = output_open(path);
    histogram_write_percentiles(&histogram, 1000, file);
    output_close(file, path);
  }
}

void add_histogram_figure(struct gallery *gallery, const struct run_case *c, const char *name,
                          bool density) {
  const struct analysis *analysis = gallery->analysis;
  const struct topic *topic = study_topic(&analysis->study, "histogram", name);
  const char *subject = case_name(analysis->run, c);
  const char *what = !topic                    ? measure_of(analysis, c, name).title
                     : same(topic->name, name) ? topic->title
                                               : format("%s (%s)", topic->title, name);
  struct chart chart = chart_of_case(
      analysis, c, format(density ? "%s: density of %s" : "%s: %s by percentile", subject, what),
      NULL);
  struct chart_axis values = {
      .label = topic ? topic->label : what, .unit = "ns", .scale = SCALE_LOG};
  chart.x =
      density
          ? values
          : (struct chart_axis){.label = "percentile", .unit = "percentile", .scale = SCALE_LOG};
  chart.y =
      density
          ? (struct chart_axis){.label = "share of samples", .unit = "share", .scale = SCALE_LINEAR}
          : values;
  double least = NAN, most = NAN;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    if (cell_is_control(cell))
      continue;
    chart_add(&chart, cell, name, (struct point){.y = NO_ESTIMATE});
    if (!distribution || (density && distribution->count < SAMPLES_FOR_DENSITY))
      continue;
    struct curve *curve = chart_curve(&chart, cell->strategy, "", "");
    (density ? density_curve : percentile_curve)(curve, distribution);
    curve->absences.count = 0;
    curve->detail = format("%s%s", density ? "" : tail_text(cell, name),
                           chart_caution(&chart, cell) ? "*" : "");
    least = fmin(least, (double)distribution->count);
    most = fmax(most, (double)distribution->count);
  }
  list_add_format(
      &chart.notes, "%s Samples a curve: %s.",
      density ? format("All rounds together, in %d bins for each factor of ten.", BINS_A_DECADE)
              : "Lower is better. Each curve ends at its maximum, and its far end rests on few "
                "samples.",
      least < most ? format("%.0f to %.0f", least, most) : format("%.0f", most));
  chart.pooled = density;
  const struct figure *figure =
      gallery_add(gallery, topic ? topic->heading : HEADING_OWN,
                  format("%s%s-%s", name, density ? "-density" : "", subject), &chart);
  if (figure && !density)
    export_histograms(format("%s/histograms/%s", gallery->directory, figure->name), c, name);
}
