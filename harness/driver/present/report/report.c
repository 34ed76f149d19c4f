/* The order of the report, and its figures. */
#include "driver/present/report/report.h"

#include "driver/base/files.h"
#include "driver/base/text.h"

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

static size_t count_figures(const struct gallery *gallery, const char *heading) {
  size_t count = 0;
  for (size_t i = 0; i < gallery->count; i++)
    count += same(gallery->figures[i].heading, heading);
  return count;
}

struct link figure_link(const struct figure *figure) {
  return (struct link){figure->title, format("figure-%s", figure->name)};
}

static void write_figure(const struct report *report, const struct figure *figure) {
  enum { MOST_LINKS = 30 };
  const char *folder = report->gallery->directory;
  document_figure(report->document, figure_link(figure),
                  format("%s%s.svg", report->way_to_figures, figure->name),
                  format("%s/%s.svg", folder, figure->name),
                  format("%s/narrow/%s.svg", folder, figure->name));
  struct link links[MOST_LINKS];
  size_t count = 0;
  for (size_t i = 0; i < figure->cases.count && count < MOST_LINKS; i++)
    if ((links[count] = case_link(report, figure->cases.cases[i])).anchor)
      count++;
  document_links(report->document, count ? "Its numbers:" : "Its numbers are in summary.csv.",
                 links, count);
}

void write_figures(const struct report *report, const char *heading) {
  for (size_t i = 0; i < report->gallery->count; i++)
    if (same(report->gallery->figures[i].heading, heading))
      write_figure(report, &report->gallery->figures[i]);
}

static void write_study_figures(const struct report *report) {
  write_figures(report, HEADING_STUDY);
}

static struct list other_headings(const struct gallery *gallery) {
  struct list headings = {0};
  for (size_t i = 0; i < gallery->count; i++)
    list_add_new(&headings, gallery->figures[i].heading);
  list_remove(&headings, HEADING_STUDY);
  list_remove(&headings, HEADING_ANSWERS);
  list_remove(&headings, HEADING_COMPILERS);
  return headings;
}

static void write_other_figures(const struct report *report) {
  enum { FEW_FIGURES = 12 };
  const struct gallery *gallery = report->gallery;
  document_paragraph(
      report->document,
      format("The figures are in %s, and their histograms in its folder histograms/.%s%s",
             *report->way_to_figures ? report->way_to_figures : "./",
             gallery->everything
                 ? ""
                 : " They are a selection: rootbench report --all draws every case in full.",
             gallery->left_out ? format(" %zu more were left out, past the limit of %d.",
                                        gallery->left_out, MAX_FIGURES)
                               : ""));
  struct list headings = other_headings(gallery);
  for (size_t i = 0; i < headings.count; i++) {
    const char *heading = headings.items[i];
    if (gallery->count > FEW_FIGURES)
      document_fold(report->document,
                    (struct link){format("%s (%zu)", heading, count_figures(gallery, heading)),
                                  format("figures-%s", slug(heading))});
    else
      document_heading(report->document, 3, heading);
    write_figures(report, heading);
    if (gallery->count > FEW_FIGURES)
      document_unfold(report->document);
  }
}

static bool has_published_cases(const struct analysis *analysis) {
  const struct plan *plan = &analysis->run->plan;
  for (size_t i = 0; i < plan->case_count; i++)
    if (plan->cases[i].rounds[PASS_TIME] &&
        published_table(&analysis->study, plan, &plan->cases[i]))
      return true;
  return false;
}

void write_reports(const struct gallery *gallery, const char *directory, bool with_tex) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  const struct {
    const char *heading;
    void (*write)(const struct report *);
    bool present;
  } sections[] = {
      {"Claims", write_claims, analysis->claims.count > 0},
      {HEADING_STUDY, write_study_figures, count_figures(gallery, HEADING_STUDY) > 0},
      {HEADING_ANSWERS, write_answers, count_figures(gallery, HEADING_ANSWERS) > 0},
      {HEADING_COMPILERS, write_compilers, run->plan.shared_rounds && run->compilers.count > 1},
      {"Findings", write_findings, true},
      {"Evidence for the claims", write_evidence, analysis->claims.count > 0},
      {"Beside the published numbers", write_published, has_published_cases(analysis)},
      {"Figures", write_other_figures, other_headings(gallery).count > 0},
      {"Tables", write_case_tables, true},
      {"Workloads and strategies", write_descriptions, true},
      {"Failures and skips", write_problems, true},
      {"Conformance", write_conformance, true},
      {"Noise floor", write_noise_floor, true},
      {"How to repeat", write_how_to_repeat, true}};
  struct list headings = {0};
  for (size_t i = 0; i < COUNT_OF(sections); i++)
    if (sections[i].present)
      list_add(&headings, sections[i].heading);

  const char *markdown = format("%s/report.md", directory),
             *html = format("%s/report.html", directory);
  struct document document = {output_open(markdown), output_open(html),
                              .tex_folder =
                                  with_tex ? format("%s/tables", gallery->directory) : NULL};
  struct report report = {analysis, gallery, way_between(real_path(directory), gallery->directory),
                          &document};
  if (with_tex)
    make_directories(document.tex_folder);
  document_begin(&document,
                 *run->meta.title ? run->meta.title : format("rootbench: %s", run->meta.name),
                 &headings);
  struct list problems = problem_sentences(analysis);
  document_list(&document, &problems);
  for (size_t i = 0; i < COUNT_OF(sections); i++)
    if (sections[i].present) {
      document_heading(&document, 2, sections[i].heading);
      sections[i].write(&report);
    }
  document_end(&document);
  output_close(document.markdown, markdown);
  output_close(document.html, html);
}
