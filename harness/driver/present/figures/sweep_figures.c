/* Each metric against what was swept, and one compiler against another. */
#include "driver/present/figures/figures.h"

static const char *workers_of(const struct run *run, const struct run_case *c) {
  return major_version(&run->plan, c->ocaml) == 4 ? "threads" : "domains";
}

/* Whether the setting changes the number of domains, which is then the x axis. */
static bool sweeps_domains(const struct run *run, const struct sweep *sweep) {
  double first = case_domains(run, sweep->cases[0]);
  double last = case_domains(run, sweep->cases[sweep->count - 1]);
  return first < last || first > last; /* false for NAN */
}

/* The point of a case, but for its y. */
static struct point place_of(struct chart *chart, const struct sweep *sweep,
                             const struct run_case *c) {
  const struct run *run = chart->analysis->run;
  struct point point = {0};
  if (!sweep->numeric)
    return point;
  point.x = sweeps_domains(run, sweep) ? case_domains(run, c) : case_number(c, sweep->setting);
  long long cores = case_host(run, c)->cores;
  point.flagged = cores > 0 && case_domains(run, c) > (double)cores;
  if (point.flagged)
    list_add_new(&chart->notes, format("Ringed points have more %s than the machine's %lld cores: "
                                       "they show sharing of cores, not scaling.",
                                       workers_of(run, sweep->cases[0]), cores));
  return point;
}

/* Curves for a sweep of numbers; else a panel for each case. */
static void add_view(struct gallery *gallery, const struct sweep *sweep, const char *metric,
                     bool as_ratio) {
  const struct analysis *analysis = gallery->analysis;
  const struct run_case *first = sweep->cases[0];
  struct panel panel = {sweep->numeric ? PANEL_LINES : PANEL_ROWS,
                        "",
                        {"", .unit = ""},
                        .y = axis_of(analysis, first, metric)};
  if (as_ratio)
    panel.y = (struct chart_axis){format("%s ÷ %s", metric, first->baseline), .unit = "ratio"};
  const char *title = format("%s: %s", sweep->name, panel.y.label);
  if (sweep->setting) {
    panel.x.label = sweeps_domains(analysis->run, sweep)
                        ? workers_of(analysis->run, first)
                        : measure_of(analysis, first, sweep->setting).title;
    title = format("%s by %s", title, panel.x.label);
  }
  struct chart chart = chart_of_case(analysis, first, title, sweep->setting);
  for (size_t i = 0; i < sweep->count; i++) {
    const struct run_case *c = sweep->cases[i];
    struct point point = place_of(&chart, sweep, c);
    if (sweep->setting && !sweep->numeric)
      panel.title = format("%s=%s", sweep->setting, case_setting(c, sweep->setting));
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      point.y = as_ratio ? baseline_ratio(cell, metric) : cell_median(cell, metric);
      if (as_ratio || !cell_is_control(cell))
        chart_add(&chart, panel, cell, metric, point);
    }
  }
  gallery_add(gallery, sweep->setting ? "Sweeps" : "Cost by strategy",
              format("%s%s-%s", metric, as_ratio ? "-ratio" : "", sweep->name), &chart);
}

void add_sweep_figures(struct gallery *gallery, const struct sweep *sweep) {
  const struct analysis *analysis = gallery->analysis;
  const struct run_case *first = sweep->cases[0];
  const char *cost = cost_metric(analysis->run);
  struct list asked = words_of(wishes_of(gallery, first).sweep);
  if (list_has(&asked, "ratio"))
    add_view(gallery, sweep, cost, sweep->setting || has_ratios(first, cost));
  if (!sweep->setting)
    return;
  struct list wanted = {0}, metrics = {0};
  list_extend(&wanted, &run_workload(analysis->run, first->workload)->headline);
  list_extend(&wanted, &analysis->own_metrics);
  list_extend(&wanted, &asked);
  for (size_t i = 0; i < sweep->count; i++) {
    struct list present = metrics_in(analysis, sweep->cases[i], &wanted);
    for (size_t j = 0; j < present.count; j++)
      list_add_new(&metrics, present.items[j]);
  }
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
