#include "driver/figures/gallery.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"
#include "driver/figures/page.h"
#include "driver/results/wording.h"
#include "driver/stats/median.h"

#include <stdlib.h>

const char *sizes_words(const struct run *run, const struct run_case *c) {
  return case_is_reduced(run, c) ? format("Reduced sizes (%s profile)", run->meta.profile)
                                 : "Settings";
}

struct chart chart_of_case(const struct gallery *gallery, const struct run_case *c,
                           const char *title, const char *except) {
  struct chart chart = {.run = gallery->run, .title = title};
  if (*c->title)
    list_add(&chart.notes, c->title);
  list_add_format(&chart.notes, "%s%s: %s.",
                  except && same(except, "ocaml") ? "" : format("OCaml %s. ", c->ocaml),
                  sizes_words(gallery->run, c), case_settings_text(c, except));
  return chart;
}

static void note_intervals(struct chart *chart) {
  size_t rounds = 0;
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].count; j++)
      if (chart->curves[i].points[j].y.n > rounds)
        rounds = chart->curves[i].points[j].y.n;
  if (chart_has_intervals(chart))
    list_add_format(&chart->notes, "Medians of %zu rounds; thin lines are 95%% intervals.", rounds);
  else if (rounds > 1 && rounds < ROUNDS_FOR_INTERVAL)
    list_add_format(&chart->notes, "From %zu rounds, too few for 95%% intervals.", rounds);
}

static void note_absences(struct chart *chart) {
  static const char *const reasons[] = {"failed", "timeout", "skipped", "not run", "not measured"};
  struct list sentences = {0};
  for (size_t i = 0; i < COUNT_OF(reasons); i++) {
    struct list names = {0};
    for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
      if (c->absence && same(c->absence, reasons[i]))
        list_add_new(&names, c->strategy);
    if (names.count)
      list_add_format(&sentences, "Missing points (%s): %s.", reasons[i], list_join(&names, ", "));
  }
  list_add(&chart->notes, list_join(&sentences, " "));
}

static const char *unused_name(const struct gallery *gallery, const char *wish) {
  const char *name = slug(wish);
  for (size_t i = 0; i < gallery->count; i++)
    if (same(gallery->figures[i].name, name))
      return format("%s--%zu", name, gallery->count);
  return name;
}

const char *gallery_add(struct gallery *gallery, enum figure_section section, const char *name,
                        struct chart *chart) {
  bool empty = chart_is_empty(chart), full = gallery->count >= MAX_FIGURES && !gallery->everything;
  gallery->left_out += full && !empty;
  name = empty || full ? NULL : unused_name(gallery, name);
  if (name) {
    note_intervals(chart);
    note_absences(chart);
    for (size_t i = 0; i < gallery->formats.count; i++) {
      const char *extension = gallery->formats.items[i];
      page_draw(gallery->script, chart, extension,
                format("%s/%s.%s", gallery->directory, name, extension));
    }
    gallery->figures = with_room(gallery->figures, gallery->count, sizeof(struct figure));
    gallery->figures[gallery->count++] = (struct figure){section, name, chart->title};
  }
  return name;
}

/* A sweep is explained by its last case. Only the first sweep of a workload that has something to
 * explain is shown in detail, for each compiler. */
static void add_selected_cases(struct gallery *gallery) {
  struct list detailed = {0};
  for (size_t i = 0; i < gallery->sweeps->count; i++) {
    const struct sweep *sweep = &gallery->sweeps->items[i];
    for (size_t j = gallery->everything ? 0 : sweep->count - 1; j < sweep->count; j++) {
      const struct run_case *c = sweep->cases[j];
      const char *key = format("%s %s", c->ocaml, c->workload);
      if (!(c->rounds[PASS_PROBE] > 0))
        continue;
      add_case_figures(gallery, c, gallery->everything || !list_has(&detailed, key));
      list_add_new(&detailed, key);
    }
  }
}

bool gallery_draw(struct gallery *gallery) {
  const char *path = format("%s/figures.gp", gallery->directory);
  make_directories(gallery->directory);
  gallery->script = output_open(path);
  for (size_t i = 0; i < gallery->run->compilers.count; i++)
    add_published_figures(gallery, gallery->run->compilers.items[i]);
  for (size_t i = 0; i < gallery->sweeps->count; i++)
    add_sweep_figures(gallery, &gallery->sweeps->items[i]);
  add_selected_cases(gallery);
  output_close(gallery->script, path);

  struct outcome outcome =
      process_run((struct process){.argv = LIST("gnuplot", "--default-settings", path),
                                   .environment = LIST("LC_ALL=C.UTF-8", "GNUTERM=unknown")});
  bool drawn = outcome_ok(&outcome);
  if (drawn) {
    remove(path);
  } else {
    char *reason = outcome_text(&outcome);
    warning("the report has no figures, since gnuplot failed on %s: %s", path, reason);
    gallery->count = 0;
  }
  return drawn;
}
