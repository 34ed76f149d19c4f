/* From a stored run to its summary, figures and reports. */
#include "driver/commands/commands.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"
#include "driver/figures/gallery.h"
#include "driver/report/claims.h"
#include "driver/report/published.h"
#include "driver/report/sections.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <stdlib.h>
#include <string.h>

static struct list formats_of(const char *formats) {
  struct list valid = LIST("svg", "pdf", "png"), chosen = LIST("svg");
  struct list asked = list_split(formats ? formats : "", " ,");
  for (size_t i = 0; i < asked.count; i++) {
    require_known(NULL, "format", asked.items[i], &valid);
    list_add_new(&chosen, asked.items[i]);
  }
  return chosen;
}

void report_check_options(const struct request *request) { formats_of(request->formats); }

static const char *resolved(const char *directory) {
  char *real = realpath(directory, NULL);
  if (!real)
    die_errno("cannot find %s", directory);
  const char *path = format("%s", real);
  return path;
}

/* The way from one absolute directory to another, with a final slash. */
static const char *way_between(const char *from, const char *to) {
  struct list ours = list_split(from, "/"), theirs = list_split(to, "/"), way = {0};
  size_t shared = 0;
  while (shared < ours.count && shared < theirs.count &&
         same(ours.items[shared], theirs.items[shared]))
    shared++;
  for (size_t i = shared; i < ours.count; i++)
    list_add(&way, "../");
  for (size_t i = shared; i < theirs.count; i++)
    list_add_format(&way, "%s/", theirs.items[i]);
  return list_join(&way, "");
}

static void write_figures(struct document *document, const struct gallery *gallery,
                          const char *run_dir) {
  static const char *const titles[SECTION_COUNT] = {
      "The published figures", "Cost by strategy",        "Sweeps", "GC pauses", "Latency",
      "Memory and the census", "Collections and counters"};
  const char *way = way_between(resolved(run_dir), gallery->directory);
  document_paragraph(
      document,
      format("The figures are in %s, and their histograms in its folder histograms/.%s%s",
             *way ? way : "./",
             gallery->everything
                 ? ""
                 : " They are a selection: rootbench report --all draws every case in full.",
             gallery->left_out ? format(" %zu more were left out, past the limit of %d.",
                                        gallery->left_out, MAX_FIGURES)
                               : ""));
  for (enum figure_section section = 0; section < SECTION_COUNT; section++) {
    size_t count = 0;
    for (size_t i = 0; i < gallery->count; i++)
      count += gallery->figures[i].section == section;
    if (count == 0)
      continue;
    enum { FEW_FIGURES = 12 };
    bool folded = section > SECTION_PUBLISHED && gallery->count > FEW_FIGURES;
    if (folded)
      document_fold(document, format("%s (%zu)", titles[section], count));
    else
      document_heading(document, 3, titles[section]);
    for (const struct figure *f = gallery->figures; f < gallery->figures + gallery->count; f++)
      if (f->section == section)
        document_figure(document, f->title, format("%s/%s.svg", gallery->directory, f->name),
                        format("%s%s.svg", way, f->name));
    if (folded)
      document_unfold(document);
  }
}

enum part { FINDINGS, CLAIMS, FIGURES, PUBLISHED, TABLES, PROBLEMS, CONFORMANCE, NOISE, REPEAT };
static const char *const part_titles[] = {
    "Findings",     "The authors' claims", "Figures",     "Beside the published numbers",
    "Tables",       "Failures and skips",  "Conformance", "Noise floor",
    "How to repeat"};

static void write_part(struct document *document, enum part part, const struct gallery *gallery,
                       const char *run_dir) {
  const struct run *run = gallery->run;
  document_heading(document, 2, part_titles[part]);
  switch (part) {
  case FINDINGS: write_findings(document, run, gallery->sweeps); break;
  case CLAIMS: write_claims(document, run); break;
  case FIGURES: write_figures(document, gallery, run_dir); break;
  case PUBLISHED: write_published(document, run); break;
  case TABLES: write_case_tables(document, run, gallery->everything); break;
  case PROBLEMS: write_problems(document, run); break;
  case CONFORMANCE: write_conformance(document, run); break;
  case NOISE: write_noise_floor(document, run); break;
  case REPEAT: write_how_to_repeat(document, run); break;
  }
}

static void write_reports(const struct gallery *gallery, const char *run_dir) {
  const struct run *run = gallery->run;
  struct list titles = {0};
  for (enum part part = FINDINGS; part <= REPEAT; part++)
    if (part == FIGURES ? gallery->count > 0
                        : (part != CLAIMS && part != PUBLISHED) || has_published_cases(run))
      list_add(&titles, part_titles[part]);

  const char *markdown = format("%s/report.md", run_dir), *html = format("%s/report.html", run_dir);
  const char *title = run->meta.title;
  struct document document = {output_open(markdown), output_open(html)};
  document_begin(&document, *title ? title : format("rootbench: %s", run->meta.name), &titles);
  for (enum part part = FINDINGS; part <= REPEAT; part++)
    if (list_has(&titles, part_titles[part]))
      write_part(&document, part, gallery, run_dir);
  document_end(&document);
  output_close(document.markdown, markdown);
  output_close(document.html, html);
}

/* Without plots_dir, the figures go to plots/<the name of the run's folder>. */
static int report(const char *run_dir, const char *plots_dir, const char *formats,
                  bool everything) {
  struct gallery gallery = {.formats = formats_of(formats), .everything = everything};
  struct run *run = run_read(run_dir);
  const char *summary = format("%s/summary.csv", run_dir);
  FILE *csv = output_open(summary);
  summary_write(run, csv);
  output_close(csv, summary);

  if (!plots_dir)
    plots_dir = format("plots%s", strrchr(resolved(run_dir), '/'));
  make_directories(plots_dir);
  struct sweeps sweeps = sweeps_find(run);
  gallery.run = run;
  gallery.sweeps = &sweeps;
  gallery.directory = resolved(plots_dir);
  bool drawn = gallery_draw(&gallery);
  write_reports(&gallery, run_dir);
  print_closing_table(run, &sweeps);
  printf("\nFigures: %s (%zu)\nReport:  %s/report.html, also as report.md\n", plots_dir,
         gallery.count, run_dir);

  return drawn ? EXIT_SUCCESS : EXIT_TROUBLE;
}

int report_run(const char *run_dir, const char *plots_dir, const struct request *request) {
  return report(run_dir, plots_dir, request->formats, request->all != NULL);
}

int report_command(const struct request *request) {
  if (request->operands.count != 1)
    die("report takes one run");
  return report_run(run_directory(request->operands.items[0]), request->plots, request);
}
