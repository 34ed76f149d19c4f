/* Gathers samples into the cells of a run. */
#include "driver/store/store.h"

enum { MAX_NAMED = 10000 /* histograms, or series, in a cell */ };

/* Far beyond any measurement, and small enough that no sum or product overflows a float. */
#define LARGEST_VALUE 1e30

static bool is_measurement(const json_t *json) {
  return json_is_number(json) && fabs(json_number_value(json)) <= LARGEST_VALUE;
}

/* `source` gives the round, host and pass. Returns false past the limit of metrics. */
static bool observe(struct run *run, struct cell *cell, struct observation source,
                    struct metric metric, double value) {
  size_t *place = map_get(&run->metric_index, metric.name);
  if (!place) {
    if (run->metric_count == MAX_METRICS)
      return false;
    place = NEW(size_t);
    *place = run->metric_count;
    *PUSH(run->metrics, run->metric_count) =
        (struct metric){copy(metric.name), copy(metric.unit), metric.histogram};
    map_set(&run->metric_index, run->metrics[*place].name, place);
  }
  source.metric = *place;
  source.value = value;
  *PUSH(cell->observations, cell->observation_count) = source;
  return true;
}

static const char *add_metrics(struct run *run, struct cell *cell, struct observation source,
                               json_t *sample) {
  const json_t *count = json_object_get(sample, "operations");
  double operations = is_measurement(count) ? json_number_value(count) : 0;
  const char *name;
  json_t *metric;
  json_object_foreach (json_object_get(sample, "metrics"), name, metric) {
    json_t *number = json_object_get(metric, "value");
    if (!is_measurement(number))
      return format("metric '%s' has no numeric value", name);
    double value = json_number_value(number);
    bool is_time = same(name, "time"), is_count = same(name, "instructions");
    if ((is_time || is_count) && source.pass >= PASS_PROBE)
      continue;
    if ((is_time || is_count) && value < 1 / LARGEST_VALUE)
      return format("%s is not positive", name);
    if (!observe(run, cell, source, (struct metric){name, text_at(metric, "unit"), NULL}, value))
      return format("a run may have at most %d metrics", MAX_METRICS);
    if (is_time && operations >= 1) {
      observe(run, cell, source, (struct metric){"throughput", "1/s", NULL}, operations / value);
      observe(run, cell, source, (struct metric){"ns_per_operation", "ns", NULL},
              value * 1e9 / operations);
    }
    if (is_count && operations >= 1)
      observe(run, cell, source, (struct metric){"instructions_per_operation", "count", NULL},
              value / operations);
  }
  return NULL;
}

static const char *add_histogram(struct cell *cell, struct observation source, const char *name,
                                 const json_t *json) {
  struct histogram histogram;
  if (!histogram_from_json(&histogram, json))
    return format("histogram '%s' is malformed", name);
  if (histogram.count == 0)
    return NULL;
  struct distribution *total = cell_distribution(cell, name);
  if (!total) {
    if (cell->distribution_count == MAX_NAMED)
      return format("a sample may have at most %d histograms", MAX_NAMED);
    total = PUSH(cell->distributions, cell->distribution_count);
    total->name = copy(name);
  }
  if (!distribution_add(total, &histogram, source.round, source.host))
    return format("histogram '%s' overflows", name);
  return NULL;
}

static const char *add_series(struct cell *cell, const char *name, const json_t *json) {
  json_t *points = json_object_get(json, "points"), *point;
  if (cell_series(cell, name) || json_array_size(points) == 0)
    return NULL;
  if (cell->series_count == MAX_NAMED)
    return format("a sample may have at most %d series", MAX_NAMED);
  struct series *series = PUSH(cell->series, cell->series_count);
  *series = (struct series){.name = copy(name),
                            .x = copy(text_at(json, "x")),
                            .x_unit = copy(text_at(json, "x_unit")),
                            .unit = copy(text_at(json, "unit")),
                            .points = allocate(json_array_size(points), sizeof *series->points)};
  size_t index;
  json_array_foreach (points, index, point) {
    json_t *x = json_array_get(point, 0), *y = json_array_get(point, 1);
    if (!is_measurement(x) || !is_measurement(y))
      return format("point %zu of series '%s' is not a pair of numbers", index + 1, name);
    series->points[series->count++] =
        (struct series_point){(float)json_number_value(x), (float)json_number_value(y)};
  }
  return NULL;
}

static void keep_note(const char **note, const char *text) {
  if (!*note && *text)
    *note = copy(text);
}

static const char *add_probe(struct cell *cell, struct observation source, json_t *sample) {
  json_t *notes = json_object_get(sample, "notes"), *member;
  const char *name, *pauses_invalid = text_at(notes, "pauses_invalid"), *error = NULL;
  keep_note(&cell->major_scan, text_at(notes, "major_scan"));
  keep_note(&cell->pauses_invalid, pauses_invalid);
  json_object_foreach (json_object_get(sample, "histograms"), name, member)
    if (!error && !(*pauses_invalid && after(name, "pause")))
      error = add_histogram(cell, source, name, member);
  json_object_foreach (json_object_get(sample, "series"), name, member)
    if (!error && !(*pauses_invalid && same(name, "mmu")))
      error = add_series(cell, name, member);
  return error;
}

static void add_stacks(struct cell *cell, json_t *sample) {
  struct list lines = {0};
  const char *stack;
  json_t *samples;
  json_object_foreach (json_object_get(sample, "stacks"), stack, samples)
    list_add_format(&lines, "%s %lld\n", one_line(stack), json_integer_value(samples));
  cell->stacks = list_join(&lines, "");
}

const char *run_add_sample(void *context, const struct sample *sample) {
  struct run *run = context;
  struct cell *cell = &sample->of->cells[sample->strategy];
  size_t host = list_index(&run->hosts, sample->host);
  if (host == MAX_HOSTS)
    return format("a run may have at most %d hosts", MAX_HOSTS);
  if (host == run->hosts.count)
    list_add(&run->hosts, copy(sample->host));
  sample->of->host = (int)host;
  run->sample_count++;
  keep_note(&cell->why_alone, sample->why_alone);

  if (sample->status != STATUS_OK && sample->status > cell_worst_status(cell))
    cell->cause = copy(sample->cause);
  if (sample->pass == PASS_BREAKDOWN && sample->status != STATUS_OK)
    keep_note(&cell->no_breakdown, sample->cause);
  if (sample->status > cell->status[sample->pass])
    cell->status[sample->pass] = sample->status;
  struct observation source = {.round = sample->round, .host = host, .pass = sample->pass};
  if (sample->status == STATUS_TIMEOUT && sample->more_than > 1 / LARGEST_VALUE) {
    cell->stopped = true;
    observe(run, cell, source, (struct metric){"time", "s", NULL},
            fmin(sample->more_than, LARGEST_VALUE));
  }
  if (sample->status != STATUS_OK)
    return NULL;
  if (sample->pass == PASS_BREAKDOWN)
    add_stacks(cell, sample->json);
  const char *problem = add_metrics(run, cell, source, sample->json);
  if (!problem && sample->pass == PASS_PROBE)
    problem = add_probe(cell, source, sample->json);
  return problem;
}

/* A percent of NAN asks for the count. */
static double figure_of_round(const struct distribution *distribution, const struct packed *round,
                              double percent) {
  if (isnan(percent))
    return (double)round->count;
  if (!is_quotable(distribution, percent))
    return NAN;
  return (double)packed_percentile(round, percent);
}

/* Each round gives its own figures, so that they have intervals like any other. */
static void derive_percentiles(struct run *run, struct cell *cell,
                               const struct distribution *distribution) {
  static const struct {
    const char *suffix;
    double percent;
  } figures[] = {{"count", NAN}, {"p50", 50}, {"p99", 99}, {"p999", 99.9}, {"max", 100}};
  for (size_t i = 0; i < COUNT_OF(figures); i++) {
    double percent = figures[i].percent;
    struct metric metric = {format("%s_%s", distribution->name, figures[i].suffix),
                            isnan(percent) ? "count" : "ns", distribution->name};
    for (size_t j = 0; j < distribution->round_count; j++) {
      const struct packed *round = &distribution->rounds[j];
      struct observation source = {.round = round->round, .host = round->host, .pass = PASS_PROBE};
      observe(run, cell, source, metric, figure_of_round(distribution, round, percent));
    }
  }
}

/* A round that the program finished bounds its time as well as one in which it was stopped. */
static void derive_lower_bounds(struct run *run, struct cell *cell) {
  size_t count = cell->observation_count; /* before the loop adds to them */
  for (size_t i = 0; i < count; i++) {
    struct observation seen = cell->observations[i];
    if (same(run->metrics[seen.metric].name, "time"))
      observe(run, cell, seen, (struct metric){"time_more_than", "s", NULL}, seen.value);
  }
}

static int by_metric_pass_round(const void *a, const void *b) {
  const struct observation *x = a, *y = b;
  if (x->metric != y->metric)
    return x->metric - y->metric;
  if (x->pass != y->pass)
    return x->pass - y->pass;
  return (x->round > y->round) - (x->round < y->round);
}

/* A metric comes from one pass, the least instrumented that has it, and once from each round. */
static void keep_reportable(const struct run *run, struct cell *cell) {
  struct observation *all = cell->observations;
  qsort(all, cell->observation_count, sizeof *all, by_metric_pass_round);
  size_t kept = 0;
  for (size_t i = 0; i < cell->observation_count; i++) {
    const struct observation *last = kept ? &all[kept - 1] : NULL;
    bool repeats = last && last->metric == all[i].metric &&
                   (last->pass != all[i].pass || last->round == all[i].round);
    bool is_bound = cell->stopped && same(run->metrics[all[i].metric].name, "time_more_than");
    if (!repeats && (cell->status[all[i].pass] == STATUS_OK || is_bound))
      all[kept++] = all[i];
  }
  cell->observation_count = kept;
}

static void finish_cell(struct run *run, struct cell *cell) {
  bool failed = cell_worst_status(cell) == STATUS_FAILED;
  if (failed || cell->status[PASS_PROBE] != STATUS_OK)
    cell->distribution_count = cell->series_count = 0;
  for (size_t i = 0; i < cell->distribution_count; i++)
    derive_percentiles(run, cell, &cell->distributions[i]);
  if (cell->stopped)
    derive_lower_bounds(run, cell);
  if (failed)
    cell->observation_count = 0;
  if (cell->observation_count > 0)
    keep_reportable(run, cell);
}

void run_finish(struct run *run) {
  for (size_t i = 0; i < run->plan.case_count; i++)
    for (size_t j = 0; j < run->plan.cases[i].cell_count; j++)
      finish_cell(run, &run->plan.cases[i].cells[j]);
}
