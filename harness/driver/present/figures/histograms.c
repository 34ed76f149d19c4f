/* Histograms as figures and as HdrHistogram's text files. */
#include "driver/present/figures/figures.h"

enum { POINTS_A_DECADE = 6, BINS_A_DECADE = 8, SAMPLES_FOR_DENSITY = 100 };

/* Only the percentiles that the axis names have an interval. */
void percentile_curve(struct curve *curve, const struct distribution *distribution) {
  double count = (double)distribution->count / (double)distribution->round_count, x = 0;
  for (int i = 0; x < count; i++) {
    /* The third step is at 2.15, the nearest to the median's 2. */
    x = fmin(count, i == 2 ? 2 : pow(10, (double)i / POINTS_A_DECADE));
    struct estimate y = distribution_median(distribution, x < count ? 100 - 100 / x : 100);
    bool named = has_interval(y) && (x == 2 || x == count || (i && i % POINTS_A_DECADE == 0));
    /* A logarithmic axis has no place for 0 ns. */
    curve_add(curve, (struct point){x, .y = {y.n, fmax(y.value, 1), named ? fmax(y.low, 1) : NAN,
                                             named ? fmax(y.high, 1) : NAN}});
  }
}

static const char *title_of(const struct analysis *analysis, const struct run_case *c,
                            const char *name) {
  const struct curve_look *look = look_for(histogram_looks, name);
  return !look                    ? measure_of(analysis, c, name).title
         : same(look->name, name) ? look->title
                                  : format("%s (%s)", look->title, name);
}

static const char *heading_of(const char *name) {
  return look_for(histogram_looks, name) ? look_for(histogram_looks, name)->heading : HEADING_OWN;
}

static void export_histogram(const char *directory, const struct cell *cell, const char *name) {
  struct histogram histogram;
  distribution_total(cell_distribution(cell, name), &histogram);
  const char *path = format("%s/%s.hgrm", directory, slug(cell->strategy));
  make_directories(directory);
  FILE *file = output_open(path);
  histogram_write_percentiles(&histogram, 1000, file);
  output_close(file, path);
}

/* A baseline without roots shows what the collector takes by itself, if the tail is that long. */
static void note_baseline(struct chart *chart, const struct run_case *c, const char *name) {
  const struct cell *cell = case_cell(c, c->baseline);
  double worst = cell_median(cell, "pause_max").value,
         longest = cell_median(cell, format("%s_max", name)).value;
  if (longest >= worst / 2 && run_strategy(cell->run, c->baseline)->registers_nothing)
    list_add_format(
        &chart->notes,
        "%s keeps its values in the OCaml heap, so it waits only for the collector's own work: %s "
        "of up to %s.%s",
        c->baseline,
        cell_median(cell, "pause_minor_max").value >= worst ? "minor collections"
                                                            : "slices of the major collection",
        quantity(worst, "ns"),
        longest > 2 * worst
            ? " No single pause explains the rest of its tail, which may be the machine's."
            : "");
}

/* A logarithmic axis makes a gap look small, so the tail comes first, as bars. */
const char *add_percentile_figure(struct gallery *gallery, const struct run_case *c,
                                  const char *name, const struct question *question) {
  const struct analysis *analysis = gallery->analysis;
  const char *subject = case_name(analysis->run, c), *tail = format("%s_p999", name);
  struct chart chart = chart_of_case(
      analysis, c, format("%s: %s, lower is better", subject, title_of(analysis, c, name)), NULL);
  struct panel bars = {PANEL_ROWS, "99.9% take less than this (p99.9)",
                       .y = {.unit = "ns", .linear = true}};
  struct panel curves = {
      PANEL_LINES, "Every percentile", {"percentile", .unit = "percentile"}, .y = {.unit = "ns"}};
  if (!case_has(c, tail)) {
    tail = format("%s_max", name);
    bars.title = "The longest";
  }
  double best = cell_median(rank(analysis, c, tail, question).best, tail).value, least = NAN,
         most = NAN;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate y = cell_median(cell, tail);
    bool far = takes_part(question, cell) && best > 0 && y.value >= 1.5 * best;
    if (!cell_is_control(cell))
      chart_add(
          &chart, bars, cell, tail,
          (struct point){.y = y,
                         .text = far ? format(" = %.*f × best", y.value < 10 * best, y.value / best)
                                     : ""});
  }
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    if (!distribution)
      continue;
    percentile_curve(chart_curve(&chart, curves, cell->strategy, ""), distribution);
    least = fmin(least, (double)distribution->count);
    most = fmax(most, (double)distribution->count);
  }
  note_baseline(&chart, c, name);
  list_add(&chart.notes, question ? question->about : "");
  list_add_format(&chart.notes, "Each curve ends at its maximum. Samples a curve: %s.",
                  least < most ? format("%.0f to %.0f", least, most) : format("%.0f", most));
  const char *file = gallery_add(gallery, question ? HEADING_MAIN : heading_of(name),
                                 format("%s-%s", name, subject), &chart);
  for (size_t i = 0; file && i < c->cell_count; i++)
    if (cell_distribution(&c->cells[i], name))
      export_histogram(format("%s/histograms/%s", gallery->directory, file), &c->cells[i], name);
  return file;
}

/* The share of samples in bins of equal width on a logarithmic axis. */
void add_density_figure(struct gallery *gallery, const struct run_case *c, const char *name) {
  const char *subject = case_name(gallery->analysis->run, c),
             *what = title_of(gallery->analysis, c, name);
  struct chart chart =
      chart_of_case(gallery->analysis, c, format("%s: density of %s", subject, what), NULL);
  struct panel panel = {PANEL_LINES,
                        "",
                        {format("in %d bins for each factor of ten", BINS_A_DECADE), .unit = "ns"},
                        .y = {"share of samples", "share", .linear = true}};
  chart.pooled = true;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    struct histogram all = {0};
    double shares[20 * BINS_A_DECADE] = {0};
    if (distribution && distribution->count >= SAMPLES_FOR_DENSITY)
      distribution_total(distribution, &all);
    else if (!cell_is_control(cell))
      chart_add(&chart, panel, cell, name, (struct point){.y = NO_ESTIMATE});
    for (int i = 0; all.count && i < HISTOGRAM_BUCKETS; i++)
      shares[1 + (int)(BINS_A_DECADE * log10(fmax((double)histogram_bucket_low(i), 1)))] +=
          (double)all.buckets[i] / (double)all.count;
    for (int bin = 0; bin < 20 * BINS_A_DECADE - 1; bin++)
      if (shares[bin] || shares[bin + 1] || (bin && shares[bin - 1]))
        chart_add(&chart, panel, cell, name,
                  (struct point){pow(10, (bin - 0.5) / BINS_A_DECADE), .y = exactly(shares[bin])});
  }
  gallery_add(gallery, heading_of(name), format("%s-density-%s", name, subject), &chart);
}
