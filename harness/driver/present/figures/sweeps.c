/* Each metric against what was swept, and one compiler against another. */
#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

struct view {
  const char *metric;
  bool as_ratio;
  const char *title, *unit, *name, *heading;
};

static const char *workers_of(const struct run *run, const struct run_case *c) {
  return major_version(&run->plan, c->ocaml) == 4 ? "threads" : "domains";
}

static void add_case(struct chart *chart, const struct run_case *c, struct view view, double x) {
  const struct run *run = chart->analysis->run;
  double cores = case_cores(run, c);
  bool lines = chart->kind == CHART_LINES,
       crowded = lines && cores > 0 && case_domains(run, c) > cores;
  if (crowded)
    list_add_new(&chart->notes, format("Ringed points have more %s than the machine's %g cores: "
                                       "they show sharing of cores, not scaling.",
                                       workers_of(run, c), cores));
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate y = (view.as_ratio ? baseline_ratio : cell_median)(cell, view.metric);
    if (!cell_is_control(cell) || view.as_ratio)
      chart_add(chart, cell, view.metric,
                (struct point){x, y,
                               .flagged = chart_caution(chart, cell) || crowded ||
                                          (lines && is_bound(y))});
  }
}

static void add_curves(struct gallery *gallery, const struct sweep *sweep, struct view view) {
  const struct run *run = gallery->analysis->run;
  const struct run_case *first = sweep->cases[0];
  bool by_domains =
      fabs(case_domains(run, first) - case_domains(run, sweep->cases[sweep->count - 1])) > 0;
  const char *along = by_domains ? workers_of(run, first)
                                 : measure_of(gallery->analysis, first, sweep->setting).title;
  struct chart chart =
      chart_of_case(gallery->analysis, first,
                    format("%s: %s against %s", sweep->name, view.title, along), sweep->setting);
  chart.x = (struct chart_axis){.label = along, .unit = ""};
  chart.y = (struct chart_axis){
      .label = view.title, .unit = view.unit, .scale = view.as_ratio ? SCALE_LOG : SCALE_AUTO};
  chart.x_is_setting = true;
  for (size_t i = 0; i < sweep->count; i++) {
    const struct run_case *c = sweep->cases[i];
    add_case(&chart, c, view, by_domains ? case_domains(run, c) : case_number(c, sweep->setting));
  }
  gallery_add(gallery, view.heading, view.name, &chart);
}

/* For values that are not numbers, such as build variants, and for a case on its own. */
static void add_panels(struct gallery *gallery, const struct sweep *sweep, struct view view) {
  for (size_t i = 0; i < sweep->count;) {
    const char *by = sweep->setting ? format(" by %s", sweep->setting) : "";
    struct chart chart =
        chart_of_case(gallery->analysis, sweep->cases[0],
                      format("%s: %s%s", sweep->name, view.title, by), sweep->setting);
    chart.kind = CHART_ROWS;
    chart.one_scale = true;
    for (; i < sweep->count && chart.category_count < MAX_CATEGORIES; i++) {
      const struct run_case *c = sweep->cases[i];
      if (!case_has(c, view.metric) || (view.as_ratio && !has_ratios(c, view.metric)))
        continue;
      add_case(&chart, c, view, (double)chart.category_count);
      chart.categories[chart.category_count++] = (struct category){
          sweep->setting ? format("%s=%s", sweep->setting, case_setting(c, sweep->setting))
                         : view.title,
          view.unit, view.as_ratio};
    }
    gallery_add(gallery, view.heading, view.name, &chart);
  }
}

static void add_view(struct gallery *gallery, const struct sweep *sweep, const char *metric,
                     bool as_ratio) {
  const struct run_case *first = sweep->cases[0];
  struct measure measure = measure_of(gallery->analysis, first, metric);
  struct view view = {metric,
                      as_ratio,
                      as_ratio ? format("%s ÷ %s", metric, first->baseline)
                               : with_unit(measure.title, measure.unit),
                      as_ratio ? "ratio" : measure.unit,
                      format("%s%s-%s", metric, as_ratio ? "-ratio" : "", sweep->name),
                      sweep->setting ? HEADING_SWEEPS : HEADING_COST};
  (sweep->numeric ? add_curves : add_panels)(gallery, sweep, view);
}

void add_sweep_figures(struct gallery *gallery, const struct sweep *sweep) {
  const struct analysis *analysis = gallery->analysis;
  const struct run_case *first = sweep->cases[0];
  const char *cost = cost_metric(analysis->run);
  struct list asked = wishes_of(gallery, first).sweep, metrics = {0};
  if (list_has(&asked, "ratio") || analysis->study.topic_count == 0)
    add_view(gallery, sweep, cost, sweep->setting || has_ratios(first, cost));
  const struct list *sources[] = {&run_workload(analysis->run, first->workload)->headline,
                                  &analysis->own_metrics, &asked};
  for (size_t i = 0; sweep->setting && i < sweep->count; i++)
    for (size_t j = 0; j < COUNT_OF(sources); j++) {
      struct list present = metrics_in(analysis, sweep->cases[i], sources[j]);
      for (size_t k = 0; k < present.count; k++)
        list_add_new(&metrics, present.items[k]);
    }
  for (size_t i = 0; i < metrics.count; i++)
    add_view(gallery, sweep, metrics.items[i], false);
}

/* Drawn for a case of the first compiler, with a panel for each other. */
void add_compiler_figure(struct gallery *gallery, const struct run_case *c) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  const char *metric = headline_metric(analysis, c);
  if (!metric || !run->plan.shared_rounds || !same(c->ocaml, run->compilers.items[0]))
    return;
  struct chart chart = chart_of_case(analysis, c,
                                     format("%s: %s on each compiler ÷ on %s", job_name(run, c),
                                            measure_of(analysis, c, metric).title, c->ocaml),
                                     "ocaml");
  chart.kind = CHART_ROWS;
  chart.one_scale = true;
  for (size_t i = 1; i < run->compilers.count && chart.category_count < MAX_CATEGORIES; i++) {
    bool any = false;
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      const struct cell *other = cell_on(cell, run->compilers.items[i]);
      struct estimate ratio = paired_ratio(other, cell, metric);
      any |= ratio.n > 0;
      if (other && !cell_is_control(cell))
        chart_add(&chart, other, metric,
                  (struct point){.x = (double)chart.category_count, .y = ratio});
    }
    if (any)
      chart.categories[chart.category_count++] =
          (struct category){format("%s ÷ %s", run->compilers.items[i], c->ocaml), "ratio", true};
  }
  gallery_add(gallery, HEADING_COMPILERS, format("compilers-%s", job_name(run, c)), &chart);
}
