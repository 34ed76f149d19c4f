/* Each metric against what was swept. */
#include "driver/figures/gallery.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/metrics.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <string.h>

/* Within a profile, a sweep gets only the metrics that its figure tag asks for. */
static const struct {
  const char *metric, *tag;
} swept_metrics[] = {
    {"time", NULL},
    {"instructions", NULL},
    {"throughput", "throughput"},
    {"latency_p999", "server"},
    {"latency_max", "server"},
    {"pause_max", "server"},
    {"pause_p99", NULL},
    {"stopped_time", NULL},
    {"root_scan_minor_mean", NULL},
    {"root_scan_major_max", "server"},
    {"minor_collections", NULL},
    {"major_collections", NULL},
    {"peak_memory", NULL},
    {"bytes_per_root", "server"},
    {"occupancy", NULL},
    {"worst_overhead", "overhead"},
    {"create_mean", "micro"},
    {"get_mean", "micro"},
    {"modify_mean", "micro"},
    {"delete_mean", "micro"},
};

struct view {
  const char *metric;
  bool as_ratio;
};

static const char *view_title(const struct run_case *c, struct view view) {
  return view.as_ratio ? format("%s ÷ %s", view.metric, c->baseline) : metric_title(view.metric);
}

static const char *workers_of(const struct run_case *c) {
  return after(c->ocaml, "4.") ? "threads" : "domains";
}

static void add_case(struct chart *chart, const struct run_case *c, struct view view, double x) {
  double cores = case_cores(chart->run, c);
  bool crowded = chart->kind == CHART_LINES && cores > 0 && case_domains(c) > cores;
  if (crowded)
    list_add_new(&chart->notes,
                 format("Ringed points have more %s than the machine's %g cores: they "
                        "show sharing of cores, not scaling.",
                        workers_of(c), cores));
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (!cell_is_control(cell) || view.as_ratio)
      curve_add(chart_curve(chart, cell->strategy, NULL),
                (struct point){x,
                               view.as_ratio ? baseline_ratio(c, cell, view.metric)
                                             : cell_median(cell, view.metric),
                               crowded},
                cell);
}

static bool varies_domains(const struct sweep *sweep) {
  return fabs(case_domains(sweep->cases[0]) - case_domains(sweep->cases[sweep->count - 1])) > 0;
}

static void add_curves(struct gallery *gallery, const struct sweep *sweep, struct view view) {
  const struct run_case *first = sweep->cases[0];
  bool by_domains = varies_domains(sweep);
  const char *setting = same(sweep->setting, "live") ? "live roots" : sweep->setting;
  const char *along = by_domains ? workers_of(first) : setting, *what = view_title(first, view);
  struct chart chart = chart_of_case(
      gallery, first, format("%s: %s against %s", sweep->name, what, along), sweep->setting);
  chart.x = (struct axis){.label = along, .unit = ""};
  chart.y = (struct axis){.label = what,
                          .unit = view.as_ratio ? "ratio" : metric_unit(gallery->run, view.metric),
                          .scale = view.as_ratio ? SCALE_LOG : SCALE_AUTO};
  chart.x_is_setting = true;
  for (size_t i = 0; i < sweep->count; i++) {
    const struct run_case *c = sweep->cases[i];
    add_case(&chart, c, view, by_domains ? case_domains(c) : case_number(c, sweep->setting));
  }
  gallery_add(gallery, SECTION_SWEEPS,
              format("%s%s-%s", view.metric, view.as_ratio ? "-ratio" : "", sweep->name), &chart);
}

/* For values that are not numbers, such as build variants, and for a case on its own. */
static void add_panels(struct gallery *gallery, const struct sweep *sweep, struct view view) {
  for (size_t from = 0; from < sweep->count; from += MAX_CATEGORIES) {
    const char *what = view_title(sweep->cases[0], view);
    const char *by = sweep->setting ? format(" by %s", sweep->setting) : "";
    struct chart chart = chart_of_case(gallery, sweep->cases[0],
                                       format("%s: %s%s", sweep->name, what, by), sweep->setting);
    chart.kind = CHART_ROWS;
    chart.one_scale = true;
    for (size_t i = from; i < sweep->count && chart.category_count < MAX_CATEGORIES; i++) {
      const struct run_case *c = sweep->cases[i];
      if (!case_has(c, view.metric) || (view.as_ratio && !has_ratios(c, view.metric)))
        continue;
      add_case(&chart, c, view, (double)chart.category_count);
      chart.categories[chart.category_count++] = (struct category){
          sweep->setting ? format("%s=%s", sweep->setting, case_setting(c, sweep->setting)) : what,
          view.as_ratio ? "ratio" : metric_unit(gallery->run, view.metric), view.as_ratio};
    }
    gallery_add(gallery, sweep->setting ? SECTION_SWEEPS : SECTION_COST,
                format("%s%s-%s", view.metric, view.as_ratio ? "-ratio" : "", sweep->name), &chart);
  }
}

void add_sweep_figures(struct gallery *gallery, const struct sweep *sweep) {
  const struct run *run = gallery->run;
  const struct run_case *first = sweep->cases[0];
  void (*add)(struct gallery *, const struct sweep *, struct view) =
      sweep->numeric ? add_curves : add_panels;
  bool selective = !gallery->everything && first->tags.count && *run->meta.profile;

  if (!sweep->setting) {
    if (!selective || !list_has(&first->tags, "global_roots"))
      add(gallery, sweep,
          (struct view){pass_names[run->plan.metric],
                        has_ratios(first, pass_names[run->plan.metric])});
    return;
  }
  if (!selective || !list_has(&first->tags, "throughput"))
    add(gallery, sweep, (struct view){pass_names[run->plan.metric], true});
  for (size_t i = 0; i < COUNT_OF(swept_metrics); i++)
    if (!selective || (swept_metrics[i].tag && list_has(&first->tags, swept_metrics[i].tag)))
      add(gallery, sweep, (struct view){swept_metrics[i].metric, false});
}
