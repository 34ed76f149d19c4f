#include "driver/results/run.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/format.h"
#include "driver/results/samples.h"

#include <stdlib.h>
#include <string.h>

const char *const pass_names[] = {"time", "instructions", "probe"};
const char *const status_names[] = {"skipped", "ok", "skipped", "timeout", "failed"};

bool array_has(const json_t *strings, const char *text) {
  for (size_t i = 0; i < json_array_size(strings); i++) {
    const char *item = json_string_value(json_array_get(strings, i));
    if (item && same(item, text))
      return true;
  }
  return false;
}

static char *case_key(const char *ocaml, const char *workload, const char *label) {
  return format("%s\n%s\n%s", ocaml, workload, label);
}

struct run_case *run_find_case(const struct run *run, const char *ocaml, const char *workload,
                               const char *label) {
  char *key = case_key(ocaml, workload, label);
  json_t *index = json_object_get(run->case_index, key);
  free(key);
  return index ? &run->cases[json_integer_value(index)] : NULL;
}

const struct metric *run_metric(const struct run *run, const char *name) {
  json_t *index = json_object_get(run->metric_index, name);
  return index ? &run->metrics[json_integer_value(index)] : NULL;
}

struct cell *case_cell(const struct run_case *c, const char *strategy) {
  for (size_t i = 0; c && i < c->cell_count; i++)
    if (same(c->cells[i].strategy, strategy))
      return &c->cells[i];
  return NULL;
}

struct distribution *cell_distribution(const struct cell *cell, const char *name) {
  for (size_t i = 0; cell && i < cell->distribution_count; i++)
    if (same(cell->distributions[i].name, name))
      return &cell->distributions[i];
  return NULL;
}

struct series *cell_series(const struct cell *cell, const char *name) {
  for (size_t i = 0; cell && i < cell->series_count; i++)
    if (same(cell->series[i].name, name))
      return &cell->series[i];
  return NULL;
}

enum status cell_worst_status(const struct cell *cell) {
  enum status worst = STATUS_NOT_RUN;
  for (int pass = 0; pass < PASS_COUNT; pass++)
    if (cell->status[pass] > worst)
      worst = cell->status[pass];
  return worst;
}

bool case_plans(const struct run *run, const struct run_case *c, enum pass pass) {
  if (pass == PASS_PROBE)
    return array_has(c->passes, "probe");
  return same(run->metric, pass_names[pass]) &&
         (array_has(c->passes, "time") || array_has(c->passes, "instructions"));
}

bool cell_is_planned(const struct run_case *c, const struct cell *cell, enum pass pass) {
  return case_plans(cell->run, c, pass) && !(pass == PASS_PROBE && cell_is_control(cell));
}

bool cell_is_control(const struct cell *cell) { return same(cell->strategy, "control"); }

static void read_case(struct run *run, json_t *json, const char *path) {
  size_t index = run->case_count++;
  struct run_case *c = &run->cases[index];
  json_t *strategies;
  json_error_t error;
  *c = (struct run_case){.title = "", .baseline = "", .host = -1};
  if (json_unpack_ex(json, &error, 0, "{ss ss ss ss so s?s s?s s?o s?o s?o s?o}", "ocaml",
                     &c->ocaml, "workload", &c->workload, "case", &c->label, "group", &c->group,
                     "strategies", &strategies, "title", &c->title, "baseline", &c->baseline,
                     "settings", &c->settings, "swept", &c->swept, "figure", &c->tags, "passes",
                     &c->passes))
    die("%s: case %zu of the plan: %s", path, index + 1, error.text);
  if (run_find_case(run, c->ocaml, c->workload, c->label))
    die("%s: case '%s' is in the plan twice", path, c->label);
  char *key = case_key(c->ocaml, c->workload, c->label);
  json_object_set_new(run->case_index, key, json_integer((json_int_t)index));
  free(key);
  list_add_new(&run->compilers, c->ocaml);

  c->cells = xcalloc(json_array_size(strategies) + 1, sizeof *c->cells);
  for (size_t i = 0; i < json_array_size(strategies); i++) {
    const char *strategy = json_string_value(json_array_get(strategies, i));
    if (!strategy || case_cell(c, strategy))
      die("%s: the strategies of case '%s' are not distinct names", path, c->label);
    c->cells[c->cell_count++] = (struct cell){.run = run, .strategy = strategy};
    list_add_new(&run->strategies, strategy);
  }
  for (size_t i = 0; i < json_array_size(c->swept); i++)
    if (!json_is_string(json_array_get(c->swept, i)))
      die("%s: case '%s' sweeps something that is not a name", path, c->label);
}

json_t *meta_load(const char *path) {
  json_error_t error;
  json_t *meta = json_load_file(path, 0, &error);
  if (!meta && error.line < 0)
    die("not a run: %s", error.text);
  if (!meta)
    die("%s:%d: %s", path, error.line, error.text);
  json_int_t version = json_integer_value(json_object_get(meta, "format"));
  if (version < 1)
    die("%s has no format version", path);
  if (version > RESULTS_FORMAT)
    die("%s is in format %lld, but this rootbench reads up to format %d: use a newer release", path,
        version, RESULTS_FORMAT);
  return meta;
}

static void read_meta(struct run *run, const char *path) {
  run->meta = meta_load(path);
  json_t *plan = json_object_get(run->meta, "plan"), *cases = json_object_get(plan, "cases");
  if (!json_is_array(cases))
    die("%s has no plan", path);
  run->name = text_at(run->meta, "run");
  run->metric = !same(text_at(plan, "metric"), "instructions") ? "time" : "instructions";
  run->cases = xcalloc(json_array_size(cases) + 1, sizeof *run->cases);
  for (size_t i = 0; i < json_array_size(cases); i++)
    read_case(run, json_array_get(cases, i), path);
}

struct run *run_read(const char *directory, const char *workload) {
  struct run *run = xcalloc(1, sizeof *run);
  run->case_index = json_object();
  run->metric_index = json_object();
  char *meta = format("%s/meta.json", directory);
  read_meta(run, meta);
  samples_read(run, directory, workload);
  free(meta);
  return run;
}

char *run_directory(const char *path_or_name) {
  bool is_path = strchr(path_or_name, '/') || folder_has(path_or_name, "meta.json");
  return format("%s%s", is_path ? "" : "results/", path_or_name);
}

void series_free(struct series *series) {
  free(series->name);
  free(series->points);
}

static void free_cell(struct cell *cell) {
  for (size_t i = 0; i < cell->distribution_count; i++)
    distribution_free(&cell->distributions[i]);
  for (size_t i = 0; i < cell->series_count; i++)
    series_free(&cell->series[i]);
  free(cell->distributions);
  free(cell->series);
  free(cell->observations);
  free(cell->cause);
  free(cell->major_scan);
  free(cell->pauses_invalid);
}

void run_free(struct run *run) {
  for (size_t i = 0; i < run->case_count; i++) {
    for (size_t j = 0; j < run->cases[i].cell_count; j++)
      free_cell(&run->cases[i].cells[j]);
    free(run->cases[i].cells);
  }
  for (size_t i = 0; i < run->metric_count; i++) {
    free(run->metrics[i].name);
    free(run->metrics[i].unit);
  }
  free(run->cases);
  free(run->metrics);
  list_free(&run->compilers);
  list_free(&run->strategies);
  list_free(&run->hosts);
  json_decref(run->case_index);
  json_decref(run->metric_index);
  json_decref(run->meta);
  free(run);
}
