#include "driver/store/store.h"

struct run *run_read(const char *directory) {
  struct run *run = NEW(struct run);
  meta_read(directory, &run->meta, &run->plan);
  for (struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++) {
    list_add_new(&run->compilers, c->ocaml);
    c->host = -1;
    for (size_t i = 0; i < c->strategies.count; i++) {
      *PUSH(c->cells, c->cell_count) =
          (struct cell){.run = run, .of = c, .strategy = c->strategies.items[i]};
      list_add_new(&run->strategies, c->strategies.items[i]);
    }
  }
  samples_each(directory, &run->plan, run_add_sample, run);
  run_finish(run);
  return run;
}

const char *run_directory(const char *path_or_name) {
  bool is_path = strchr(path_or_name, '/') || folder_has(path_or_name, "meta.json");
  return format("%s%s", is_path ? "" : "results/", path_or_name);
}

const struct strategy *run_strategy(const struct run *run, const char *name) {
  static const struct strategy blank = {"", "", "", "", "", .rank = 0};
  const struct strategy *strategy = plan_strategy(&run->plan, name);
  return strategy ? strategy : &blank;
}

const struct workload *run_workload(const struct run *run, const char *name) {
  static const struct workload blank = {.name = "", .about = "", .baseline = ""};
  const struct workload *workload = plan_workload(&run->plan, name);
  return workload ? workload : &blank;
}

const struct metric *run_metric(const struct run *run, const char *name) {
  const size_t *place = map_get(&run->metric_index, name);
  return place ? &run->metrics[*place] : NULL;
}

struct cell *case_cell(const struct run_case *c, const char *strategy) {
  if (!c)
    return NULL;
  size_t i = list_index(&c->strategies, strategy);
  return i < c->cell_count ? &c->cells[i] : NULL;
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

const char *case_why_alone(const struct run_case *c) {
  for (size_t i = 0; i < c->cell_count; i++)
    if (c->cells[i].why_alone)
      return c->cells[i].why_alone;
  return NULL;
}

enum status cell_worst_status(const struct cell *cell) {
  enum status worst = STATUS_NOT_RUN;
  for (int pass = 0; pass < PASS_BREAKDOWN; pass++)
    if (cell->status[pass] > worst)
      worst = cell->status[pass];
  /* A breakdown that is left out says nothing against the other passes. */
  if (worst == STATUS_NOT_RUN || cell->status[PASS_BREAKDOWN] == STATUS_FAILED)
    return cell->status[PASS_BREAKDOWN];
  return worst;
}

bool cell_is_control(const struct cell *cell) { return same(cell->strategy, CONTROL); }
