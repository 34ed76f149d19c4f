#include "driver/analyse/analysis.h"

#include "driver/base/text.h"

#include <fnmatch.h>
#include <string.h>

static bool is_known(const struct study *study, const char *metric) {
  for (const struct topic *topic = study->topics; topic && topic->kind; topic++)
    for (size_t i = 0; i < topic->metrics.count; i++)
      if (fnmatch(*topic->prefix ? format("%s*_%s", topic->prefix, topic->metrics.items[i])
                                 : topic->metrics.items[i],
                  metric, 0) == 0)
        return true;
  return false;
}

struct analysis analyse(const struct run *run) {
  struct analysis analysis = {run, study_read(&run->plan), sweeps_find(run), {0}, {0}};
  analysis.claims = judge_claims(run, &analysis.study);
  for (size_t i = 0; i < run->metric_count; i++) {
    const char *name = run->metrics[i].name;
    size_t mark = memory_mark();
    bool own = !run->metrics[i].histogram && !same(name, cost_metric(run)) &&
               !is_known(&analysis.study, name);
    memory_release(mark);
    if (own)
      list_add(&analysis.own_metrics, name);
  }
  return analysis;
}

static const char *first_given(const char *a, const char *b, const char *c) {
  return *a ? a : *b ? b : c;
}

struct measure measure_of(const struct analysis *analysis, const struct run_case *c,
                          const char *name) {
  const struct workload *workload = run_workload(analysis->run, c->workload);
  const struct metric *metric = run_metric(analysis->run, name);
  const struct topic *topic = study_topic(&analysis->study, "metric", name);
  struct metric_description own = {name, "", "", ""};
  for (size_t i = 0; i < workload->metric_count; i++)
    if (same(workload->metrics[i].name, name))
      own = workload->metrics[i];
  const char *unit = first_given(own.unit, topic ? topic->unit : "", metric ? metric->unit : "");
  const char *better = first_given(own.better, topic ? topic->better : "",
                                   list_has(&analysis->own_metrics, name) ? "" : "lower");
  return (struct measure){first_given(own.label, topic ? topic->title : "", name), unit,
                          same(better, "higher"), *better != '\0'};
}

struct list metrics_in(const struct analysis *analysis, const struct run_case *c,
                       const struct list *names) {
  const struct run *run = analysis->run;
  struct list found = {0};
  for (size_t i = 0; i < names->count; i++) {
    const char *name = names->items[i];
    bool is_pattern = !run_metric(run, name) && strchr(name, '*');
    if (case_has(c, name))
      list_add(&found, name);
    for (size_t j = 0; is_pattern && j < run->metric_count; j++)
      if (fnmatch(name, run->metrics[j].name, 0) == 0 && case_has(c, run->metrics[j].name))
        list_add(&found, run->metrics[j].name);
  }
  return found;
}

const char *headline_metric(const struct analysis *analysis, const struct run_case *c) {
  const struct list choices[] = {LIST(cost_metric(analysis->run)),
                                 run_workload(analysis->run, c->workload)->headline,
                                 analysis->own_metrics, LIST("pause_max", "peak_memory")};
  for (size_t i = 0; i < COUNT_OF(choices); i++)
    for (size_t j = 0; j < choices[i].count; j++)
      if (case_has(c, choices[i].items[j]))
        return choices[i].items[j];
  return NULL;
}

struct list histograms_in(const struct run_case *c) {
  struct list names = {0};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    for (size_t i = 0; i < cell->distribution_count; i++)
      list_add_new(&names, cell->distributions[i].name);
  if (!list_has(&names, "pause_domain1")) /* with one domain, its pauses are all the pauses */
    list_remove(&names, "pause_domain0");
  return names;
}

struct list series_in(const struct run_case *c) {
  struct list names = {0};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    for (size_t i = 0; i < cell->series_count; i++)
      list_add_new(&names, cell->series[i].name);
  return names;
}

const char *absence_of(const struct analysis *analysis, const struct cell *cell, const char *name) {
  const struct metric *metric = run_metric(analysis->run, name);
  const char *histogram = metric && metric->histogram ? metric->histogram : name;
  const struct topic *topic = study_topic(&analysis->study, "histogram", histogram);
  if (cell_distribution(cell, histogram))
    return "too few samples";
  bool listened = cell && cell->status[PASS_PROBE] == STATUS_OK && !cell->pauses_invalid &&
                  cell_worst_status(cell) != STATUS_FAILED;
  return listened && topic && *topic->absent ? topic->absent : cell_absence(cell);
}

const struct caution *caution_on(const struct analysis *analysis, const struct cell *cell) {
  for (const struct caution *caution = analysis->study.cautions; caution && caution->name;
       caution++)
    if (selects(&caution->cases, &analysis->run->plan, cell->of) &&
        cell_median(cell, caution->metric).value > caution->above)
      return caution;
  return NULL;
}

bool is_contender(const struct cell *cell) {
  return !cell_is_control(cell) && !run_strategy(cell->run, cell->strategy)->registers_nothing;
}
