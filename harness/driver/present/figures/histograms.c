/* Histograms as figures and as HdrHistogram's text files. */
#include "driver/present/figures/figures.h"

enum { POINTS_A_DECADE = 6, BINS_A_DECADE = 8, SAMPLES_FOR_DENSITY = 100 };

/* Only the percentiles that the axis names have an interval. */
void percentile_curve(struct curve *curve, const struct distribution *distribution) {
  enum { STEP_NEAREST_THE_MEDIAN = 2, X_OF_THE_MEDIAN = 2 };
  double count = (double)distribution->count / (double)distribution->round_count;
  bool is_last = false;
  for (int step = 0; !is_last; step++) {
    double x = pow(10, (double)step / POINTS_A_DECADE);
    bool named = step > 0 && step % POINTS_A_DECADE == 0;
    if (step == STEP_NEAREST_THE_MEDIAN) {
      x = X_OF_THE_MEDIAN;
      named = true;
    }
    is_last = x >= count;
    struct estimate y = distribution_median(distribution, is_last ? 100 : 100 - 100 / x);
    /* A logarithmic axis has no place for 0 ns. */
    struct estimate shown = {y.n, fmax(y.value, 1), fmax(y.low, 1), fmax(y.high, 1)};
    if (!has_interval(y) || !(named || is_last))
      shown.low = shown.high = NAN;
    curve_add(curve, (struct point){fmin(x, count), .y = shown});
  }
}

static const char *title_of(const struct analysis *analysis, const struct run_case *c,
                            const char *name) {
  const struct curve_look *look = look_for(histogram_looks, name);
  if (!look)
    return measure_of(analysis, c, name).title;
  return same(look->name, name) ? look->title : format("%s (%s)", look->title, name);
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
  bool explains_the_tail = longest >= worst / 2; /* false if either is unknown */
  if (!explains_the_tail || !run_strategy(cell->run, c->baseline)->registers_nothing)
    return;
  bool is_minor = cell_median(cell, "pause_minor_max").value >= worst;
  const char *note = format(
      "%s keeps its values in the OCaml heap, so it waits only for the collector's own work: %s "
      "of up to %s.",
      c->baseline, is_minor ? "minor collections" : "slices of the major collection",
      quantity(worst, "ns"));
  if (longest > 2 * worst)
    note = format("%s No single pause explains the rest of its tail, which may be the machine's.",
                  note);
  list_add(&chart->notes, note);
}

/* " = 2.5 × best", for what is well behind; else "". */
static const char *gap_text(double value, double best) {
  double times = value / best;
  if (best > 0 && times >= 1.5)
    return format(" = %.*f × best", times < 10 ? 1 : 0, times);
  return "";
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
    struct point point = {.y = cell_median(cell, tail)};
    if (takes_part(question, cell))
      point.text = gap_text(point.y.value, best);
    if (!cell_is_control(cell))
      chart_add(&chart, bars, cell, tail, point);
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

/* The share of samples in bins of equal width on a logarithmic axis. An empty bin is drawn only
 * beside a filled one, to bring the curve down to 0; so the first and last are always empty. */
static void add_density(struct chart *chart, struct panel panel, const struct cell *cell,
                        const struct distribution *distribution) {
  enum { BINS = 20 * BINS_A_DECADE };
  struct histogram all = {0};
  double shares[BINS] = {0};
  distribution_total(distribution, &all);
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
    double decades = log10(fmax((double)histogram_bucket_low(i), 1));
    shares[1 + (int)(BINS_A_DECADE * decades)] += (double)all.buckets[i] / (double)all.count;
  }
  for (int bin = 0; bin + 1 < BINS; bin++) {
    double middle = pow(10, (bin - 0.5) / BINS_A_DECADE);
    if (shares[bin] > 0 || shares[bin + 1] > 0 || (bin > 0 && shares[bin - 1] > 0))
      chart_add(chart, panel, cell, distribution->name,
                (struct point){middle, .y = exactly(shares[bin])});
  }
}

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
    if (distribution && distribution->count >= SAMPLES_FOR_DENSITY)
      add_density(&chart, panel, cell, distribution);
    else if (!cell_is_control(cell))
      chart_add(&chart, panel, cell, name, (struct point){.y = NO_ESTIMATE});
  }
  gallery_add(gallery, heading_of(name), format("%s-density-%s", name, subject), &chart);
}
