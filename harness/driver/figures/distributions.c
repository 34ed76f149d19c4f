/* Histograms as figures and as HdrHistogram's text files. */
#include "driver/figures/gallery.h"

#include "driver/base/files.h"
#include "driver/base/text.h"
#include "driver/results/wording.h"

#include <string.h>

/* x is 1/(1 - p). The last point is the maximum, one sample in `count`. */
static void add_percentiles(struct curve *curve, const struct histogram *histogram) {
  enum { POINTS_A_DECADE = 6 };
  double count = (double)histogram->count;
  for (int i = 0; pow(10, (double)i / POINTS_A_DECADE) < count; i++) {
    double x = pow(10, (double)i / POINTS_A_DECADE);
    double value = (double)histogram_percentile(histogram, 100 - 100 / x);
    curve_add(curve, (struct point){.x = x, .y = exactly(fmax(value, 1))}, NULL);
  }
  curve_add(curve, (struct point){.x = count, .y = exactly(fmax((double)histogram->max, 1))}, NULL);
}

enum { BINS_A_DECADE = 8 };

static int bin_of(uint64_t value) {
  return (int)floor(BINS_A_DECADE * log10(fmax((double)value, 1)));
}

/* The share of samples in bins of equal width on a logarithmic axis. */
static void add_density(struct curve *curve, const struct histogram *histogram) {
  double shares[20 * BINS_A_DECADE] = {0};
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
    if (histogram->buckets[i])
      shares[1 + bin_of(histogram_bucket_low(i))] +=
          (double)histogram->buckets[i] / (double)histogram->count;
  for (int bin = 0; bin < 20 * BINS_A_DECADE - 1; bin++)
    if (shares[bin] || shares[bin + 1] || (bin && shares[bin - 1]))
      curve_add(
          curve,
          (struct point){.x = pow(10, (bin - 0.5) / BINS_A_DECADE), .y = exactly(shares[bin])},
          NULL);
}

static void add_curves(struct chart *chart, const struct run_case *c, const char *name,
                       void (*add)(struct curve *, const struct histogram *)) {
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    if (cell_is_control(cell))
      continue;
    struct curve *curve = chart_curve(chart, cell->strategy, NULL);
    const struct distribution *distribution = cell_distribution(cell, name);
    if (distribution) {
      struct histogram histogram;
      distribution_expand(distribution, &histogram);
      add(curve, &histogram);
    } else {
      curve_add(curve, (struct point){.y = NO_ESTIMATE}, cell);
    }
  }
}

static const char *sample_counts(const struct run_case *c, const char *name) {
  double least = NAN, most = NAN;
  for (size_t i = 0; i < c->cell_count; i++) {
    const struct distribution *distribution = cell_distribution(&c->cells[i], name);
    least = fmin(least, distribution ? (double)distribution->count : NAN);
    most = fmax(most, distribution ? (double)distribution->count : NAN);
  }
  return least < most ? format("%.0f to %.0f", least, most) : format("%.0f", most);
}

static void export_histograms(const char *directory, const struct run_case *c, const char *name) {
  make_directories(directory);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    if (!distribution)
      continue;
    struct histogram histogram;
    distribution_expand(distribution, &histogram);
    const char *path = format("%s/%s.hgrm", directory, slug(cell->strategy));
    FILE *file = output_open(path);
    histogram_write_percentiles(&histogram, 1000, file);
    output_close(file, path);
  }
}

void add_distribution_figures(struct gallery *gallery, const struct run_case *c,
                              const char *histogram, const char *what, bool with_density) {
  bool is_pause = after(histogram, "pause") || strstr(histogram, "root_scan");
  enum figure_section section = is_pause ? SECTION_PAUSES : SECTION_LATENCY;
  const char *subject = case_name(gallery->run, c), *quantity_name = is_pause ? "pause" : "latency";

  struct chart chart =
      chart_of_case(gallery, c, format("%s: %s by percentile", subject, what), NULL);
  chart.x = (struct axis){.label = "percentile", .unit = "percentile", .scale = SCALE_LOG};
  chart.y = (struct axis){.label = quantity_name, .unit = "ns", .scale = SCALE_LOG};
  list_add_format(&chart.notes,
                  "Lower is better. Each curve ends at its maximum, and its far end rests on few "
                  "samples. Samples a curve: %s.",
                  sample_counts(c, histogram));
  add_curves(&chart, c, histogram, add_percentiles);
  const char *name = gallery_add(gallery, section, format("%s-%s", histogram, subject), &chart);
  if (name)
    export_histograms(format("%s/histograms/%s", gallery->directory, name), c, histogram);
  if (!with_density)
    return;

  chart = chart_of_case(gallery, c, format("%s: density of %s", subject, what), NULL);
  chart.x = (struct axis){.label = quantity_name, .unit = "ns", .scale = SCALE_LOG};
  chart.y = (struct axis){.label = "share of samples", .unit = "share", .scale = SCALE_LINEAR};
  list_add_format(&chart.notes, "There are %d bins in each factor of ten.", BINS_A_DECADE);
  add_curves(&chart, c, histogram, add_density);
  gallery_add(gallery, section, format("%s-density-%s", histogram, subject), &chart);
}
