/* The three figures that Boxroot's authors published, drawn from our samples. */
#include "driver/figures/gallery.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"
#include "driver/stats/median.h"

#include <stdlib.h>
#include <string.h>

/* Beside the published series go cardroot and whatever the user brought, or all of a narrowed
 * run. */
static bool is_shown(const struct run_case *c, const struct cell *cell, const char *published) {
  enum { FEW_STRATEGIES = 7 };
  return !cell_is_control(cell) &&
         (c->cell_count <= FEW_STRATEGIES ||
          strstr(format(" %s cardroot ", published), format(" %s ", cell->strategy)) ||
          style_of(cell->strategy, &cell->run->strategies).family == FAMILY_NEW);
}

static void add_global_roots(struct gallery *gallery, const char *ocaml, bool every_strategy) {
  static const char *const workloads[] = {"permutations", "synthetic", "globroots"};
  const struct run *run = gallery->run;
  struct chart chart = {.kind = every_strategy ? CHART_ROWS : CHART_BARS,
                        .run = run,
                        .y = {.unit = "ratio", .scale = SCALE_LINEAR},
                        .split = SPLIT_NEVER};
  for (size_t i = 0; i < COUNT_OF(workloads); i++) {
    const struct run_case *c = tagged_case(run, ocaml, "global_roots", workloads[i]);
    if (!c)
      continue;
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (every_strategy || is_shown(c, cell, "ocaml gc generational boxroot"))
        curve_add(chart_curve(&chart, cell->strategy, NULL),
                  (struct point){.x = (double)chart.category_count,
                                 .y = baseline_ratio(c, cell, pass_names[run->plan.metric])},
                  cell);
    chart.categories[chart.category_count++] = (struct category){c->workload, "ratio", true};
    chart.y.label = format("%s ÷ %s", pass_names[run->plan.metric], c->baseline);
    list_add_format(&chart.notes, "%s of %s: %s.", sizes_words(run, c), c->workload,
                    case_settings_text(c, NULL));
  }
  chart.title =
      format("Global roots%s, OCaml %s: %s, lower is better",
             every_strategy ? ", every strategy" : "", ocaml, chart.y.label ? chart.y.label : "");
  gallery_add(gallery, SECTION_PUBLISHED,
              format("global-roots-%s%s", every_strategy ? "all-" : "", ocaml), &chart);
}

static const char *step_metric(const struct run *run) {
  return same(pass_names[run->plan.metric], "time") ? "ns_per_operation"
                                                    : "instructions_per_operation";
}

static void add_step(struct chart *chart, const struct run_case *c, const struct cell *cell,
                     const char *form) {
  curve_add(
      chart_curve(chart, cell->strategy, form),
      (struct point){.x = case_number(c, "depth"), .y = cell_median(cell, step_metric(chart->run))},
      cell);
}

/* Keeps the published upper limit unless a slower machine would put more than `spared` of the
 * points above it, or the end of a curve. */
static void limit_axis(struct chart *chart, double published, double spared) {
  double *values = NULL, needed = 0;
  size_t count = 0;
  for (size_t i = 0; i < chart->curve_count; i++) {
    for (size_t j = 0; j < chart->curves[i].count; j++)
      *PUSH(values, count) = chart->curves[i].points[j].y.value;
    if (chart->curves[i].count)
      needed = fmax(needed, values[count - 1]);
  }
  sort_numbers(values, count);
  if (count)
    needed = 1.05 * fmax(needed, values[(size_t)((1 - spared) * (double)(count - 1))]);
  chart->y.limit = fmax(published, 10 * ceil(needed / 10));
  if (chart->y.limit > published)
    list_add_format(&chart->notes, "The published figure stops at %g ns.", published);
  if (count && values[count - 1] > chart->y.limit)
    list_add_format(&chart->notes, "Points above %g ns are off the scale; the tables have them.",
                    chart->y.limit);
}

struct depth_figure {
  const char *name, *title, *series;
  double limit, spared;
  bool with_callee_roots;
};

static void add_by_depth(struct gallery *gallery, const char *ocaml, struct depth_figure figure) {
  const struct run *run = gallery->run;
  struct sweep caller = local_roots_sweep(run, ocaml, "caller");
  struct sweep callee = local_roots_sweep(run, ocaml, "callee");
  if (caller.count || (callee.count && figure.with_callee_roots)) {
    const struct run_case *first = (caller.count ? caller : callee).cases[0];
    bool timed = same(pass_names[run->plan.metric], "time");
    struct chart chart = chart_of_case(
        gallery, first, format("%s, OCaml %s: lower is better", figure.title, ocaml), "depth");
    chart.x = (struct axis){.label = "depth N of the recursion", .unit = "", .scale = SCALE_LOG};
    chart.y = (struct axis){.label = timed ? "ns for one step" : "instructions for one step",
                            .unit = "count",
                            .scale = SCALE_LINEAR};
    chart.x_is_setting = true;
    chart.split = SPLIT_NEVER;
    for (size_t i = 0; i < caller.count; i++)
      for (size_t j = 0; j < caller.cases[i]->cell_count; j++)
        if (is_shown(caller.cases[i], &caller.cases[i]->cells[j], figure.series))
          add_step(&chart, caller.cases[i], &caller.cases[i]->cells[j], NULL);
    for (size_t i = 0; figure.with_callee_roots && i < callee.count; i++)
      if (case_cell(callee.cases[i], "boxroot"))
        add_step(&chart, callee.cases[i], case_cell(callee.cases[i], "boxroot"), "callee-roots");
    if (timed)
      limit_axis(&chart, figure.limit, figure.spared);
    gallery_add(gallery, SECTION_PUBLISHED, format("%s-%s", figure.name, ocaml), &chart);
  }
}

void add_published_figures(struct gallery *gallery, const char *ocaml) {
  add_global_roots(gallery, ocaml, false);
  add_global_roots(gallery, ocaml, true);
  add_by_depth(gallery, ocaml,
               (struct depth_figure){
                   "local-roots", "Local roots",
                   "ocaml ocaml_ref local boxroot rem_boxroot dll_boxroot generational global", 100,
                   0.1, true});
  if (strtol(ocaml, NULL, 10) >= 5)
    add_by_depth(gallery, ocaml,
                 (struct depth_figure){"multicore-cost", "Cost of multicore support",
                                       "ocaml local boxroot_remote boxroot boxroot_unsafe", 30, 0,
                                       false});
}
