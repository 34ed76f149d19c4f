#include "driver/analyse/analysis.h"

#include <fnmatch.h>

const struct curve_look *look_for(const struct curve_look *looks, const char *name) {
  while (looks->name && fnmatch(looks->name, name, 0) != 0)
    looks++;
  return looks->name ? looks : NULL;
}

/* NULL for a workload's own. */
static const struct metric_set *set_of(const char *name) {
  size_t mark = memory_mark();
  const struct metric_set *found = NULL;
  for (const struct metric_set *set = metric_sets; set->name && !found; set++)
    for (const char **each = words_of(set->metrics).items; *each; each++)
      if (fnmatch(set->prefix ? format("%s*_%s", set->prefix, *each) : *each, name, 0) == 0)
        found = set;
  memory_release(mark);
  return found;
}

bool is_common_metric(const char *name) { return set_of(name) != NULL; }

bool is_timed_metric(const char *name) {
  const struct metric_set *set = set_of(name);
  return set && set->timed;
}

struct analysis analyse(const struct run *run) {
  struct analysis analysis = {run, study_read(&run->plan), sweeps_find(run), {0}, {0}};
  study_validate(&analysis.study, &run->plan, NULL);
  analysis.claims = judge_claims(run, &analysis.study);
  for (size_t i = 0; i < run->metric_count; i++)
    if (!run->metrics[i].histogram && !is_common_metric(run->metrics[i].name))
      list_add(&analysis.own_metrics, run->metrics[i].name);
  return analysis;
}

static const char *first_given(const char *a, const char *b, const char *c) {
  if (*a)
    return a;
  return *b ? b : c;
}

static struct metric_description described(const struct metric_description *all, size_t count,
                                           const char *name) {
  for (size_t i = 0; i < count && all[i].name; i++)
    if (same(all[i].name, name))
      return all[i];
  return (struct metric_description){NULL, "", "", ""};
}

struct measure measure_of(const struct analysis *analysis, const struct run_case *c,
                          const char *name) {
  const struct workload *workload = run_workload(analysis->run, c->workload);
  const struct metric *metric = run_metric(analysis->run, name);
  struct metric_description own = described(workload->metrics, workload->metric_count, name);
  struct metric_description common = described(metric_looks, SIZE_MAX, name);
  bool is_own = list_has(&analysis->own_metrics, name);
  struct list words = list_split(name, "_");
  const char *plain_label = is_own ? name : list_join(&words, " ");
  const char *better = first_given(own.better, common.better, is_own ? "" : "lower");
  return (struct measure){first_given(own.label, common.label, plain_label),
                          first_given(own.unit, common.unit, metric ? metric->unit : ""),
                          same(better, "higher"), *better != '\0'};
}

struct list metrics_in(const struct analysis *analysis, const struct run_case *c,
                       const struct list *names) {
  const struct run *run = analysis->run;
  struct list found = {0};
  for (size_t i = 0; i < names->count; i++) {
    const char *name = names->items[i];
    bool is_pattern = !run_metric(run, name) && strpbrk(name, "*[");
    if (case_has(c, name))
      list_add(&found, name);
    if (!is_pattern)
      continue;
    for (size_t j = 0; j < run->metric_count; j++)
      if (fnmatch(name, run->metrics[j].name, 0) == 0 && case_has(c, run->metrics[j].name))
        list_add(&found, run->metrics[j].name);
  }
  return found;
}

const char *headline_metric(const struct analysis *analysis, const struct run_case *c) {
  const struct workload *workload = run_workload(analysis->run, c->workload);
  struct list own = {0};
  /* A metric that is described as having no better way is there to explain the others. */
  for (size_t i = 0; i < analysis->own_metrics.count; i++) {
    const char *name = analysis->own_metrics.items[i];
    bool is_described = described(workload->metrics, workload->metric_count, name).name != NULL;
    if (!is_described || measure_of(analysis, c, name).has_direction)
      list_add(&own, name);
  }
  const struct list choices[] = {LIST(cost_metric(analysis->run)), workload->headline, own,
                                 LIST("pause_max", "peak_memory", "cpu_time")};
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
  const struct curve_look *look = look_for(histogram_looks, histogram);
  if (cell_distribution(cell, histogram))
    return "too few samples";
  bool listened = cell && cell->status[PASS_PROBE] == STATUS_OK && !cell->pauses_invalid &&
                  cell_worst_status(cell) != STATUS_FAILED;
  return listened && look && look->may_not_happen ? "none happened" : cell_absence(cell);
}

const struct caution *caution_on(const struct analysis *analysis, const struct cell *cell) {
  for (const struct caution *caution = analysis->study.cautions; caution && caution->name;
       caution++)
    if (selects(&caution->cases, &analysis->run->plan, cell->of) &&
        cell_median(cell, caution->metric).value > caution->above)
      return caution;
  return NULL;
}

bool fails_conformance(const struct run *run, const char *strategy) {
  for (size_t i = 0; i < run->meta.conformance_count; i++)
    if (same(run->meta.conformance[i].strategy, strategy) &&
        same(run->meta.conformance[i].status, "failed"))
      return true;
  return false;
}

bool loses_roots(const struct cell *cell) {
  const struct meta *meta = &cell->run->meta;
  for (const struct scenario *s = meta->conformance;
       s < meta->conformance + meta->conformance_count; s++)
    if (same(s->strategy, cell->strategy) && same(s->ocaml, cell->of->ocaml) &&
        scenario_lost_a_root(s))
      return true;
  return false;
}
