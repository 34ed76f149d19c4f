#include "driver/present/figures/figures.h"

const char *gallery_add(struct gallery *gallery, const char *heading, const char *wish,
                        struct chart *chart) {
  const char *identity = format("%s\n%s", wish, chart->title);
  const char *name = map_get(&gallery->drawn, identity);
  if (name)
    return *name ? name : NULL;
  if (!chart_finish(chart))
    return NULL;
  if (gallery->count >= MAX_FIGURES && !gallery->everything) {
    map_set(&gallery->drawn, identity, "");
    gallery->left_out++;
    return NULL;
  }
  name = *slug(wish) ? slug(wish) : "figure";
  if (map_get(&gallery->drawn, name))
    name = format("%s--%zu", name, gallery->count);
  map_set(&gallery->drawn, name, name);
  map_set(&gallery->drawn, identity, name);
  for (const char **type = gallery->formats.items; *type; type++) {
    const char *path = format("%s/%s.%s", gallery->directory, name, *type);
    list_add(&gallery->paths, path);
    size_t mark = memory_mark();
    chart_draw(chart, gallery->script, path, same(*type, "pdf") ? gallery->inches : 0);
    memory_release(mark);
  }
  *PUSH(gallery->figures, gallery->count) =
      (struct figure){heading, chart->title, name, chart->cases};
  return name;
}

/* In a preset, a case with a tag gets only what its tags ask for. */
struct tag wishes_of(const struct gallery *gallery, const struct run_case *c) {
  if (gallery->everything || !*gallery->analysis->run->meta.preset || !c->tags.count)
    return tags[0];
  struct tag all = tags[1];
  for (const struct tag *tag = tags + 2; tag->name; tag++)
    if (list_has(&c->tags, tag->name))
      all = (struct tag){"", format("%s %s", all.sweep, tag->sweep),
                         format("%s %s", all.each, tag->each),
                         format("%s %s", all.first, tag->first)};
  return all;
}

/* gnuplot does not notice that a write failed, so each file must show that it ends as it should. */
static bool is_whole(const char *path) {
  const char *extension = strrchr(path, '.');
  static const struct pair endings[] = {{".svg", "</svg>"}, {".pdf", "%%EOF"}, {".png", "IEND"}};
  const char *end = pair_value(endings, COUNT_OF(endings), extension);
  char tail[16];
  FILE *file = fopen(path, "rb");
  bool whole = file && fseek(file, -(long)sizeof tail, SEEK_END) == 0 &&
               fread(tail, sizeof tail, 1, file) == 1 &&
               memmem(tail, sizeof tail, end, strlen(end));
  if (file)
    fclose(file);
  return whole;
}

static const char *answer_key(const struct question *question, const char *ocaml) {
  return format("%s\n%s", question->section->where, ocaml);
}

const char *answer_figure(const struct gallery *gallery, const struct question *question,
                          const char *ocaml) {
  return gallery->count ? map_get(&gallery->answers, answer_key(question, ocaml)) : NULL;
}

static void add_all(struct gallery *gallery) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  for (const char **ocaml = run->compilers.items; ocaml && *ocaml; ocaml++) {
    for (size_t i = 0; i < analysis->study.question_count; i++) {
      const struct question *question = &analysis->study.questions[i];
      const char *name = add_answer_figure(gallery, question, *ocaml);
      if (name)
        map_set(&gallery->answers, answer_key(question, *ocaml), name);
    }
    for (size_t i = 0; i < analysis->study.figure_count; i++)
      add_study_figure(gallery, &analysis->study.figures[i], *ocaml);
  }
  for (size_t i = 0; i < run->plan.case_count; i++)
    add_breakdown_figure(gallery, &run->plan.cases[i]);
  struct sweep ends = sweeps_ends(analysis->sweeps, gallery->everything);
  for (size_t i = 0; i < ends.count; i++)
    add_compiler_figure(gallery, ends.cases[i]);
  for (size_t i = 0; i < analysis->sweeps.count; i++)
    add_sweep_figures(gallery, &analysis->sweeps.items[i]);
  add_case_figures(gallery);
}

bool gallery_draw(struct gallery *gallery) {
  const char *path = format("%s/figures.gp", gallery->directory);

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
  if (!drawn)
    gallery->count = 0;
  return drawn;
}
