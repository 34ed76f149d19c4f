/* Each metric against what was swept, and one compiler against another. */
#include "driver/present/figures/figures.h"

/* Curves for a sweep of numbers; else a panel for each case. */
static void add_view(struct gallery *gallery, const struct sweep *sweep, const char *metric,
                     bool as_ratio) {
  const struct run *run = gallery->analysis->run;
  const struct run_case *first = sweep->cases[0];
  struct measure measure = measure_of(gallery->analysis, first, metric);
  const char *what = as_ratio ? format("%s ÷ %s", metric, first->baseline)
                              : with_unit(measure.title, measure.unit);
  const char *workers = major_version(&run->plan, first->ocaml) == 4 ? "threads" : "domains";
  bool by_domains =
      fabs(case_domains(run, first) - case_domains(run, sweep->cases[sweep->count - 1])) > 0;
  const char *along = !sweep->setting ? ""
                      : by_domains    ? workers
                                      : measure_of(gallery->analysis, first, sweep->setting).title;
  struct chart chart = chart_of_case(
      gallery->analysis, first,
      format("%s: %s%s%s", sweep->name, what, *along ? " by " : "", along), sweep->setting);
  struct panel panel = {sweep->numeric ? PANEL_LINES : PANEL_ROWS,
                        "",
                        {along, .unit = ""},
                        .y = {what, .unit = as_ratio ? "ratio" : measure.unit}};
  for (size_t i = 0; i < sweep->count; i++) {
    const struct run_case *c = sweep->cases[i];
    long long cores = case_host(run, c)->cores;
    bool crowded = sweep->numeric && cores > 0 && case_domains(run, c) > (double)cores;
    if (crowded)
      list_add_new(&chart.notes, format("Ringed points have more %s than the machine's %lld cores: "
                                        "they show sharing of cores, not scaling.",
                                        workers, cores));
    if (sweep->setting && !sweep->numeric)
      panel.title = format("%s=%s", sweep->setting, case_setting(c, sweep->setting));
    double x = !sweep->numeric ? 0
               : by_domains    ? case_domains(run, c)
                               : case_number(c, sweep->setting);
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (!cell_is_control(cell) || as_ratio)
        chart_add(&chart, panel, cell, metric,
                  (struct point){x, (as_ratio ? baseline_ratio : cell_median)(cell, metric),
                                 .flagged = crowded});
  }
  gallery_add(gallery, sweep->setting ? "Sweeps" : "Cost by strategy",
              format("%s%s-%s", metric, as_ratio ? "-ratio" : "", sweep->name), &chart);
}

void add_sweep_figures(struct gallery *gallery, const struct sweep *sweep) {
  const struct analysis *analysis = gallery->analysis;
  const struct run_case *first = sweep->cases[0];
  const char *cost = cost_metric(analysis->run);
  struct list asked = words_of(wishes_of(gallery, first).sweep), metrics = {0};
  if (list_has(&asked, "ratio"))
    add_view(gallery, sweep, cost, sweep->setting || has_ratios(first, cost));
  const struct list *sources[] = {&run_workload(analysis->run, first->workload)->headline,
                                  &analysis->own_metrics, &asked};
  for (size_t i = 0; sweep->setting && i < sweep->count; i++)
    for (size_t j = 0; j < COUNT_OF(sources); j++)
      for (const char **name = metrics_in(analysis, sweep->cases[i], sources[j]).items;
           name && *name; name++)
        list_add_new(&metrics, *name);
  for (size_t i = 0; i < metrics.count; i++)
    add_view(gallery, sweep, metrics.items[i], false);
}

/* Drawn for a case of the first compiler, with a panel for each other. */
void add_compiler_figure(struct gallery *gallery, const struct run_case *c) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  const char *metric = headline_metric(analysis, c);
  if (!metric || !compares_compilers(run) || !same(c->ocaml, run->compilers.items[0]))
    return;
  struct chart chart = chart_of_case(analysis, c,
                                     format("%s: %s on each compiler ÷ on %s", job_name(run, c),
                                            measure_of(analysis, c, metric).title, c->ocaml),
                                     "ocaml");
  for (const char **ocaml = run->compilers.items + 1; *ocaml; ocaml++) {
    struct panel panel = {PANEL_ROWS, format("%s ÷ %s", *ocaml, c->ocaml), .y = {.unit = "ratio"}};
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (cell_on(cell, *ocaml) && !cell_is_control(cell))
        chart_add(&chart, panel, cell_on(cell, *ocaml), metric,
                  (struct point){.y = paired_ratio(cell_on(cell, *ocaml), cell, metric)});
  }
  gallery_add(gallery, HEADING_COMPILERS, format("compilers-%s", job_name(run, c)), &chart);
}
