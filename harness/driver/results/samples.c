#include "driver/results/samples.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAMED = 10000 /* histograms, or series, in a cell */ };

/* Far beyond any measurement, and small enough that no sum or product overflows a float. */
#define LARGEST_VALUE 1e30

static bool is_measurement(const json_t *json) {
  return json_is_number(json) && fabs(json_number_value(json)) <= LARGEST_VALUE;
}

/* `source` gives the round, host and pass. Returns false past the limit of metrics. */
static bool observe(struct run *run, struct cell *cell, struct observation source,
                    struct metric metric, double value) {
  const struct metric *known = run_metric(run, metric.name);
  if (!known && run->metric_count == MAX_METRICS)
    return false;
  source.metric = known ? (size_t)(known - run->metrics) : run->metric_count++;
  source.value = value;
  if (!known) {
    run->metrics = xrealloc(run->metrics, run->metric_count * sizeof *run->metrics);
    run->metrics[source.metric] =
        (struct metric){xstrdup(metric.name), xstrdup(metric.unit), metric.merged};
    json_object_set_new(run->metric_index, metric.name, json_integer(source.metric));
  }
  size_t count = cell->observation_count++;
  if ((count & (count - 1)) == 0)
    cell->observations = xrealloc(cell->observations, (2 * count + 1) * sizeof source);
  cell->observations[count] = source;
  return true;
}

static char *add_metrics(struct run *run, struct cell *cell, struct observation source,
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
    if ((is_time || is_count) && source.pass == PASS_PROBE)
      continue;
    if ((is_time || is_count) && value < 1 / LARGEST_VALUE)
      return format("%s is not positive", name);
    struct metric given = {(char *)name, (char *)text_at(metric, "unit"), false};
    if (!observe(run, cell, source, given, value))
      return format("a run may have at most %d metrics", MAX_METRICS);
    if (is_time && operations >= 1) {
      observe(run, cell, source, (struct metric){"throughput", "1/s", false}, operations / value);
      observe(run, cell, source, (struct metric){"ns_per_operation", "ns", false},
              value * 1e9 / operations);
    }
    if (is_count && operations >= 1)
      observe(run, cell, source, (struct metric){"instructions_per_operation", "count", false},
              value / operations);
  }
  return NULL;
}

static char *add_histogram(struct cell *cell, const char *name, const json_t *json) {
  struct histogram histogram;
  if (!histogram_from_json(&histogram, json))
    return format("histogram '%s' is malformed", name);
  if (histogram.count == 0)
    return NULL;
  struct distribution *total = cell_distribution(cell, name);
  if (!total) {
    if (cell->distribution_count == MAX_NAMED)
      return format("a sample may have at most %d histograms", MAX_NAMED);
    cell->distributions =
        xrealloc(cell->distributions, (cell->distribution_count + 1) * sizeof *total);
    total = &cell->distributions[cell->distribution_count++];
    *total = (struct distribution){.name = xstrdup(name)};
  }
  return distribution_add(total, &histogram) ? NULL : format("histogram '%s' overflows", name);
}

static char *add_series(struct cell *cell, const char *name, const json_t *json) {
  json_t *points = json_object_get(json, "points"), *point;
  if (cell_series(cell, name) || json_array_size(points) == 0)
    return NULL;
  if (cell->series_count == MAX_NAMED)
    return format("a sample may have at most %d series", MAX_NAMED);
  cell->series = xrealloc(cell->series, (cell->series_count + 1) * sizeof *cell->series);
  struct series *series = &cell->series[cell->series_count++];
  *series = (struct series){.name = xstrdup(name),
                            .points = xcalloc(json_array_size(points), sizeof *series->points)};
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

static void keep_note(char **note, const char *text) {
  if (!*note && *text)
    *note = xstrdup(text);
}

static char *add_probe(struct cell *cell, json_t *sample) {
  json_t *notes = json_object_get(sample, "notes"), *member;
  const char *name, *pauses_invalid = text_at(notes, "pauses_invalid");
  keep_note(&cell->major_scan, text_at(notes, "major_scan"));
  keep_note(&cell->pauses_invalid, pauses_invalid);
  cell->probe_rounds++;

  char *error = NULL;
  json_object_foreach (json_object_get(sample, "histograms"), name, member)
    if (!error && !(*pauses_invalid && after(name, "pause")))
      error = add_histogram(cell, name, member);
  json_object_foreach (json_object_get(sample, "series"), name, member)
    if (!error && !(*pauses_invalid && same(name, "mmu")))
      error = add_series(cell, name, member);
  return error;
}

/* The last place of `name`, or `count`. */
static size_t place_of(const char *name, const char *const *names, size_t count) {
  for (size_t i = count; i-- > 0;)
    if (same(name, names[i]))
      return i;
  return count;
}

char *samples_add(struct run *run, json_t *sample) {
  const char *ocaml, *workload, *label, *strategy, *pass_name, *status_name;
  json_int_t round;
  json_error_t error;
  if (json_unpack_ex(sample, &error, 0, "{ss ss ss ss ss ss sI}", "ocaml", &ocaml, "workload",
                     &workload, "case", &label, "strategy", &strategy, "pass", &pass_name, "status",
                     &status_name, "round", &round))
    return xstrdup(error.text);
  struct run_case *c = run_find_case(run, ocaml, workload, label);
  struct cell *cell = case_cell(c, strategy);
  size_t pass = place_of(pass_name, pass_names, PASS_COUNT);
  size_t status = place_of(status_name, status_names, COUNT_OF(status_names));
  if (!cell)
    return format("the plan has no '%s' in case '%s' of %s on OCaml %s", strategy, label, workload,
                  ocaml);
  if (pass == PASS_COUNT)
    return format("unknown pass '%s'; a pass is time, instructions or probe", pass_name);
  if (status == COUNT_OF(status_names))
    return format("unknown status '%s'; a status is ok, failed, timeout or skipped", status_name);
  if (round < 0 || round > UINT32_MAX)
    return format("round %lld is out of range", round);

  const char *host_name = text_at(sample, "host");
  size_t host = place_of(host_name, (const char *const *)run->hosts.items, run->hosts.count);
  if (host == MAX_HOSTS)
    return format("a run may have at most %d hosts", MAX_HOSTS);
  if (host == run->hosts.count)
    list_add(&run->hosts, host_name);
  c->host = (int)host;
  run->sample_count++;

  if (status != STATUS_OK && status > cell_worst_status(cell)) {
    free(cell->cause);
    cell->cause = xstrdup(text_at(sample, "cause"));
  }
  if (status > cell->status[pass])
    cell->status[pass] = status;
  if (status != STATUS_OK)
    return NULL;
  struct observation source = {.round = round, .host = host, .pass = pass};
  char *problem = add_metrics(run, cell, source, sample);
  return problem || pass != PASS_PROBE ? problem : add_probe(cell, sample);
}

static void derive_percentiles(struct run *run, struct cell *cell,
                               const struct distribution *distribution) {
  struct histogram histogram;
  distribution_expand(distribution, &histogram);
  const struct {
    const char *suffix;
    char *unit;
    double value;
  } figures[] = {{"count", "count", (double)histogram.count},
                 {"p50", "ns", quotable_percentile(&histogram, 50)},
                 {"p99", "ns", quotable_percentile(&histogram, 99)},
                 {"p999", "ns", quotable_percentile(&histogram, 99.9)},
                 {"max", "ns", (double)histogram.max}};
  for (size_t i = 0; i < COUNT_OF(figures); i++) {
    struct metric metric = {format("%s_%s", distribution->name, figures[i].suffix), figures[i].unit,
                            true};
    observe(run, cell, (struct observation){.pass = PASS_PROBE}, metric, figures[i].value);
    free(metric.name);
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

static void finish_cell(struct run *run, struct cell *cell) {
  bool failed = cell_worst_status(cell) == STATUS_FAILED;
  if (failed || cell->status[PASS_PROBE] != STATUS_OK) {
    while (cell->distribution_count)
      distribution_free(&cell->distributions[--cell->distribution_count]);
    while (cell->series_count)
      series_free(&cell->series[--cell->series_count]);
  }
  for (size_t i = 0; i < cell->distribution_count; i++)
    derive_percentiles(run, cell, &cell->distributions[i]);
  if (cell->observation_count == 0)
    return;

  /* A metric comes from one pass, the least instrumented that has it, and once from each round. */
  struct observation *all = cell->observations;
  qsort(all, cell->observation_count, sizeof *all, by_metric_pass_round);
  size_t kept = 0;
  for (size_t i = 0; i < cell->observation_count && !failed; i++) {
    const struct observation *last = kept ? &all[kept - 1] : NULL;
    bool repeats = last && last->metric == all[i].metric &&
                   (last->pass != all[i].pass || last->round == all[i].round);
    if (!repeats && cell->status[all[i].pass] == STATUS_OK)
      all[kept++] = all[i];
  }
  cell->observation_count = kept;
}

void samples_finish(struct run *run) {
  for (size_t i = 0; i < run->case_count; i++)
    for (size_t j = 0; j < run->cases[i].cell_count; j++)
      finish_cell(run, &run->cases[i].cells[j]);
}
