/* The tables of each case. */
#include "driver/present/report/report.h"

static size_t cases_with_tables(const struct report *report) {
  enum { MOST_CASES = 100 };
  size_t count = report->analysis->run->plan.case_count;
  return report->gallery->everything ? count : MIN(count, MOST_CASES);
}

struct link case_link(const struct report *report, const struct run_case *c) {
  const struct run *run = report->analysis->run;
  size_t place = c - run->plan.cases;
  return (struct link){case_name(run, c),
                       place < cases_with_tables(report) ? format("#case-%zu", place + 1) : NULL};
}

static void add_median(const struct analysis *analysis, struct table *table,
                       const struct cell *cell, const char *metric, bool with_interval) {
  struct estimate median = cell_median(cell, metric);
  table_estimate(table, with_interval ? median : exactly(median.value),
                 measure_of(analysis, cell->of, metric).unit);
}

/* Whether some strategies had more rounds than others, as for an open verdict. */
static bool rounds_differ(const struct run_case *c, const char *metric) {
  size_t of_baseline = cell_median(case_cell(c, c->baseline), metric).n;
  for (size_t i = 0; of_baseline && i < c->cell_count; i++) {
    size_t rounds = cell_median(&c->cells[i], metric).n;
    if (rounds && rounds != of_baseline)
      return true;
  }
  return false;
}

/* The cell's ratio, times the baseline's median. */
static void add_scaled(const struct analysis *analysis, struct table *table,
                       const struct cell *cell, const char *metric) {
  struct estimate ratio = baseline_ratio(cell, cost_metric(analysis->run));
  double scale = cell_median(case_cell(cell->of, cell->of->baseline), metric).value;
  struct estimate scaled = {ratio.n, scale * ratio.value, scale * ratio.low, scale * ratio.high};
  table_estimate(table, is_bound(scaled) ? scaled : exactly(scaled.value),
                 measure_of(analysis, cell->of, metric).unit);
}

static const char *reading_of(const struct cell *cell, const char *metric) {
  const struct cell *baseline = case_cell(cell->of, cell->of->baseline);
  if (cell_median(cell, metric).n == 0)
    return cell_absence(cell);
  if (cell == baseline)
    return "the baseline";
  if (baseline_ratio(cell, metric).n == 0)
    return "no baseline";
  if (cell->run->plan.metric == PASS_TIME)
    return ratio_reading(judged_ratio(cell, baseline, metric), "slower", "faster");
  return ratio_reading(judged_ratio(cell, baseline, metric), "more", "fewer");
}

static void write_cost(const struct report *report, const struct run_case *c) {
  const struct analysis *analysis = report->analysis;
  const struct run *run = analysis->run;
  const char *metric = cost_metric(run);
  const char *each =
      run->plan.metric == PASS_TIME ? "ns_per_operation" : "instructions_per_operation";
  if (!c->rounds[run->plan.metric])
    return;
  bool scaled = rounds_differ(c, metric);
  struct table table = {
      .columns = LIST("strategy", "rounds", scaled ? metric : format("%s [95%%]", metric),
                      "an operation", format("÷ %s [95%%]", c->baseline), "reading")};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate ratio = baseline_ratio(cell, metric);
    table_word(&table, strategy_text(cell));
    table_estimate(&table, exactly((double)cell_median(cell, metric).n), "count");
    if (scaled) {
      add_scaled(analysis, &table, cell, metric);
      add_scaled(analysis, &table, cell, each);
    } else {
      add_median(analysis, &table, cell, metric, true);
      add_median(analysis, &table, cell, each, false);
    }
    if (ratio.n && same(cell->strategy, c->baseline))
      table_number(&table, "1", 1);
    else
      table_ratio(&table, ratio, metric);
    table_word(&table, reading_of(cell, metric));
  }
  document_table(report->document, &table);
  if (scaled)
    document_paragraph(report->document,
                       format("Medians of different rounds do not compare, so each %s here is its "
                              "ratio × the median of %s. summary.csv has the plain medians.",
                              metric, c->baseline));
}

static bool has_any(const struct cell *cell, const struct list *metrics) {
  for (size_t i = 0; i < metrics->count; i++)
    if (cell_median(cell, metrics->items[i]).n)
      return true;
  return false;
}

/* A workload's own metrics keep their names and have intervals. */
static void write_metric_table(const struct report *report, const struct run_case *c,
                               const char *caption, const struct list *metrics, bool own) {
  struct table table = {.caption = caption, .columns = LIST("strategy")};
  for (size_t i = 0; i < metrics->count; i++) {
    struct measure measure = measure_of(report->analysis, c, metrics->items[i]);
    list_add(&table.columns, own ? with_unit(measure.title, measure.unit) : measure.title);
  }
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    if (!has_any(cell, metrics))
      continue;
    table_word(&table, strategy_text(cell));
    for (size_t i = 0; i < metrics->count; i++)
      add_median(report->analysis, &table, cell, metrics->items[i], own);
  }
  document_table(report->document, &table);
}

/* A column for each of the metrics that the case has, in as many tables as that takes. */
static void write_metrics(const struct report *report, const struct run_case *c,
                          const char *caption, struct list names, bool own) {
  struct list metrics = metrics_in(report->analysis, c, &names);
  size_t most_columns = own ? 5 : 10;
  for (size_t from = 0; from < metrics.count; from += most_columns) {
    struct list some = {metrics.items + from, MIN(most_columns, metrics.count - from)};
    write_metric_table(report, c, caption, &some, own);
  }
}

/* Metrics named <prefix><part>_<field>: a row for each part of each strategy. */
static void write_parts(const struct report *report, const struct run_case *c,
                        const struct metric_set *set) {
  struct list fields = words_of(set->metrics);
  struct table table = {.caption = set->title, .columns = LIST("strategy", set->name)};
  struct list pattern = LIST(format("%s*_%s", set->prefix, fields.items[0]));
  struct list firsts = metrics_in(report->analysis, c, &pattern);
  for (size_t i = 0; i < fields.count; i++)
    list_add(&table.columns, measure_of(report->analysis, c, fields.items[i]).title);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    for (size_t i = 0; i < firsts.count; i++) {
      const char *part = firsts.items[i] + strlen(set->prefix);
      part = format("%.*s", (int)(strlen(part) - strlen(fields.items[0]) - 1), part);
      if (cell_median(cell, firsts.items[i]).n == 0)
        continue;
      table_word(&table, strategy_text(cell));
      table_word(&table, part);
      for (size_t j = 0; j < fields.count; j++)
        add_median(report->analysis, &table, cell,
                   format("%s%s_%s", set->prefix, part, fields.items[j]), false);
    }
  document_table(report->document, &table);
}

static void write_distribution(const struct report *report, const struct run_case *c,
                               const char *name) {
  static const char *const figures[] = {"p50", "p99", "p999", "max"};
  const char *title = measure_of(report->analysis, c, name).title;
  bool repeated = c->rounds[PASS_PROBE] > 1;
  struct table table = {.caption = format("Distribution of %s", name),
                        .columns =
                            LIST("strategy", "rounds", "samples", "p50", "p99", "p99.9", "max")};
  if (!look_for(histogram_looks, name) && !same(title, name))
    table.caption = format("%s: %s", table.caption, title);
  if (repeated)
    list_add(&table.columns, "worst of all rounds");
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct distribution *distribution = cell_distribution(cell, name);
    if (!distribution)
      continue;
    table_word(&table, strategy_text(cell));
    table_estimate(&table, exactly((double)distribution->round_count), "count");
    table_estimate(&table, exactly((double)distribution->count), "count");
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
      struct estimate figure = cell_median(cell, format("%s_%s", name, figures[i]));
      table_number(&table, figure.n ? estimate_text(figure, "ns") : "too few", figure.value);
    }
    if (repeated)
      table_estimate(&table, exactly((double)distribution->max), "ns");
  }
  document_table(report->document, &table);
}

static void write_series(const struct report *report, const struct run_case *c, const char *name) {
  struct table table = {.columns =
                            LIST("strategy", "points", "first", "last", "least", "greatest")};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct series *series = cell_series(cell, name);
    if (!series)
      continue;
    double least = INFINITY, greatest = -INFINITY;
    for (size_t i = 0; i < series->count; i++) {
      least = fmin(least, series->points[i].y);
      greatest = fmax(greatest, series->points[i].y);
    }
    const double figures[] = {series->points[0].y, series->points[series->count - 1].y, least,
                              greatest};
    table.caption = format("Series %s, by %s", with_unit(name, series->unit), series->x);
    table_word(&table, strategy_text(cell));
    table_estimate(&table, exactly((double)series->count), "count");
    for (size_t i = 0; i < COUNT_OF(figures); i++)
      table_estimate(&table, exactly(figures[i]), series->unit);
  }
  document_table(report->document, &table);
}

/* A build parameter may change how a strategy scans, so this is said case by case. */
static void write_remarks(const struct report *report, const struct run_case *c) {
  struct list scans = {0}, remarks = {0};
  double noise = case_noise(report->analysis->run, c);
  if (noise > NOISY_CASE)
    list_add_format(&remarks, "Distrust this case: noise alone may move a ratio by %.0f%%.",
                    100 * noise);
  if (case_why_alone(c))
    list_add_format(&remarks, "Timed one program after another: %s.", case_why_alone(c));
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    const struct caution *caution = caution_on(report->analysis, cell);
    if (caution)
      list_add_format(&remarks, "%s was %s: %s.", cell->strategy, caution->name, caution->words);
    if (cell->stopped)
      list_add_format(&remarks, "%s.", stop_text(cell));
    if (cell->major_scan)
      list_add_format(&scans, "%s %s", cell->strategy, cell->major_scan);
  }
  if (scans.count)
    list_add_format(&remarks, "How a major cycle scans the roots: %s.", list_join(&scans, ", "));
  if (c->rounds[PASS_PROBE])
    list_add(
        &remarks,
        "What follows comes from instrumented programs, but for CPU time and hardware counters.");
  document_list(report->document, &remarks);
}

static void write_case(const struct report *report, const struct run_case *c) {
  const struct analysis *analysis = report->analysis;
  const struct run *run = analysis->run;
  const char *about = *c->title ? c->title : run_workload(run, c->workload)->about;
  document_fold(report->document, case_link(report, c), false);
  const char *place = format("OCaml %s", c->ocaml);
  if (run->meta.host_count > 1 && c->host >= 0)
    place = format("%s on machine %td", place, case_host(run, c) - run->meta.hosts + 1);
  document_paragraph(report->document, format("%s%s%s; %s.", about, *about ? ". " : "", place,
                                              case_settings_text(c, NULL)));
  write_cost(report, c);
  write_remarks(report, c);
  write_metrics(report, c, "The workload's own metrics", analysis->own_metrics, true);
  struct list histograms = histograms_in(c), series = series_in(c);
  for (size_t i = 0; i < histograms.count; i++)
    write_distribution(report, c, histograms.items[i]);
  for (const struct metric_set *set = metric_sets; set->name; set++)
    if (set->prefix)
      write_parts(report, c, set);
    else if (set->tabled)
      write_metrics(report, c, set->title, words_of(set->metrics), false);
  for (size_t i = 0; i < series.count; i++)
    write_series(report, c, series.items[i]);
  document_unfold(report->document);
}

void write_case_tables(const struct report *report) {
  const struct plan *plan = &report->analysis->run->plan;
  size_t count = cases_with_tables(report);
  const char *note = format(
      "Each figure is the median of the rounds, and ratios are paired by round. An empty cell "
      "has no figure. A percentile needs %d samples beyond it, or it reads \"too few\". "
      "summary.csv has every metric of every case.",
      SAMPLES_BEYOND_PERCENTILE);
  if (count < plan->case_count)
    note = format("%s These are the first %zu cases of %zu: rootbench report --all shows all.",
                  note, count, plan->case_count);
  document_paragraph(report->document, note);
  for (size_t i = 0; i < count; i++)
    write_case(report, &plan->cases[i]);
}
