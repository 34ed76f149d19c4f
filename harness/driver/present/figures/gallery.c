#include "driver/present/figures/figures.h"

#include "driver/base/files.h"
#include "driver/base/process.h"
#include "driver/base/text.h"

#include <string.h>

static void note_rounds(struct chart *chart) {
  size_t least = SIZE_MAX, most = 0;
  bool bounds = false;
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; !*chart->curves[i].panel && j < chart->curves[i].count; j++) {
      struct estimate y = chart->curves[i].points[j].y;
      least = y.n < least ? y.n : least;
      most = y.n > most ? y.n : most;
      bounds |= is_bound(y);
    }
  const char *rounds = least < most ? format("%zu to %zu", least, most) : format("%zu", most);
  list_add_format(
      &chart->notes, "%s%s",
      chart_has_intervals(chart)
          ? format("Medians of %s rounds; thin lines are 95%% intervals.", rounds)
      : most > 1 ? format("From %s rounds, too few for 95%% intervals.", rounds)
                 : "From one run of each program, so without intervals.",
      bounds ? " A > or a ring marks a program that was stopped: it takes more than that." : "");
}

static void note_absences(struct chart *chart) {
  struct list reasons = {0}, sentences = {0};
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].absences.count; j++)
      list_add_new(&reasons, chart->curves[i].absences.items[j]);
  for (size_t i = 0; i < reasons.count; i++) {
    struct list names = {0};
    for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
      if (list_has(&c->absences, reasons.items[i]))
        list_add_new(&names, c->strategy);
    list_add_format(&sentences, "Missing points (%s): %s.", reasons.items[i],
                    list_join(&names, ", "));
  }
  list_add(&chart->notes, list_join(&sentences, " "));
}

static const char *unused_name(const struct gallery *gallery, const char *wish) {
  const char *name = *slug(wish) ? slug(wish) : "figure";
  for (size_t i = 0; i < gallery->count; i++)
    if (same(gallery->figures[i].name, name))
      return format("%s--%zu", name, gallery->count);
  return name;
}

static void draw(struct gallery *gallery, struct sheet page, const char *name) {
  page.out = gallery->script;
  page.path = format("%s/%s.%s", gallery->directory, name, page.format);
  list_add(&gallery->paths, page.path);
  size_t mark = memory_mark();
  page_draw(page);
  memory_release(mark);
}

struct figure *gallery_add(struct gallery *gallery, const char *heading, const char *wish,
                           struct chart *chart) {
  /* In a paper, type is 8 points high, or less where the figure would be too narrow to lay out. */
  enum { PIXELS_AN_INCH = 108, LEAST_PIXELS = 320 };
  bool empty = true, full = gallery->count >= MAX_FIGURES && !gallery->everything;
  for (size_t i = 0; i < chart->curve_count; i++)
    empty &= chart->curves[i].count == 0 || *chart->curves[i].panel;
  gallery->left_out += full && !empty;
  if (empty || full)
    return NULL;
  if (!chart->pooled)
    note_rounds(chart);
  note_absences(chart);
  struct figure figure = {heading, chart->title, unused_name(gallery, wish), chart->cases, NULL};
  for (size_t i = 0; i < gallery->formats.count; i++) {
    struct sheet page = {.chart = chart, .format = gallery->formats.items[i], .width = WIDE};
    if (gallery->inches && same(page.format, "pdf")) {
      page.inches = gallery->inches;
      page.width = (int)fmax(LEAST_PIXELS, page.inches * PIXELS_AN_INCH);
    }
    draw(gallery, page, figure.name);
  }
  draw(gallery, (struct sheet){.chart = chart, .format = "svg", .width = NARROW},
       format("narrow/%s", figure.name));
  *PUSH(gallery->figures, gallery->count) = figure;
  return &gallery->figures[gallery->count - 1];
}

struct topic wishes_of(const struct gallery *gallery, const struct run_case *c) {
  const struct study *study = &gallery->analysis->study;
  struct topic all = {0};
  bool tagged = false;
  for (size_t i = 0; i <= c->tags.count; i++) {
    const struct topic *tag =
        study_topic(study, "tag", i < c->tags.count ? c->tags.items[i] : "none");
    bool selective = tagged && !gallery->everything && *gallery->analysis->run->meta.profile;
    if (tag && (i < c->tags.count || !selective)) {
      list_extend(&all.sweep, &tag->sweep);
      list_extend(&all.each, &tag->each);
      list_extend(&all.first, &tag->first);
    }
    tagged |= tag != NULL;
  }
  return all;
}

/* gnuplot does not notice that a write failed, so each file must show that it ends as it should. */
static bool is_whole(const char *path) {
  const char *extension = strrchr(path, '.');
  const char *end = same(extension, ".svg") ? "</svg>" : same(extension, ".pdf") ? "%%EOF" : "IEND";
  char tail[16];
  FILE *file = fopen(path, "rb");
  bool whole = file && fseek(file, -(long)sizeof tail, SEEK_END) == 0 &&
               fread(tail, sizeof tail, 1, file) == 1 &&
               memmem(tail, sizeof tail, end, strlen(end));
  if (file)
    fclose(file);
  return whole;
}

static void add_all(struct gallery *gallery) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  for (size_t i = 0; i < analysis->study.figure_count; i++)
    for (size_t j = 0; j < run->compilers.count; j++)
      add_study_figure(gallery, &analysis->study.figures[i], run->compilers.items[j]);
  for (size_t i = 0; i < analysis->study.question_count; i++)
    for (size_t j = 0; j < run->compilers.count; j++)
      add_answer_figure(gallery, &analysis->study.questions[i], run->compilers.items[j]);
  for (size_t i = 0; i < analysis->sweeps.count; i++) {
    const struct sweep *sweep = &analysis->sweeps.items[i];
    for (size_t j = sweep->numeric && !gallery->everything ? sweep->count - 1 : 0; j < sweep->count;
         j++)
      add_compiler_figure(gallery, sweep->cases[j]);
    add_sweep_figures(gallery, sweep);
  }
  add_case_figures(gallery);
}

bool gallery_draw(struct gallery *gallery) {
  const char *path = format("%s/figures.gp", gallery->directory);
  make_directories(format("%s/narrow", gallery->directory));
  gallery->script = output_open(path);
  add_all(gallery);
  output_close(gallery->script, path);

  struct outcome outcome =
      process_run((struct process){.argv = LIST("gnuplot", "--default-settings", path),
                                   .environment = LIST("LC_ALL=C.UTF-8", "GNUTERM=unknown")});
  struct list broken = {0};
  for (size_t i = 0; i < gallery->paths.count; i++)
    if (!is_whole(gallery->paths.items[i])) {
      list_add(&broken, gallery->paths.items[i]);
      remove(gallery->paths.items[i]);
    }
  if (!outcome_ok(&outcome))
    warning("the report has no figures, since gnuplot failed on %s: %s", path,
            outcome_text(&outcome));
  else if (broken.count)
    warning("the report has no figures, since %zu could not be written whole, first %s: is the "
            "disk full?",
            broken.count, broken.items[0]);
  if (outcome_ok(&outcome))
    remove(path);
  bool drawn = outcome_ok(&outcome) && broken.count == 0;
  gallery->count = drawn ? gallery->count : 0;
  return drawn;
}
