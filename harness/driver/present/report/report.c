/* The order of the report, and its figures. */
#include "driver/present/report/report.h"

#include "driver/base/base.h"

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

void write_figures(const struct report *report, const char *heading) {
  enum { MOST_LINKS = 30 };
  const struct gallery *gallery = report->gallery;
  for (const struct figure *figure = gallery->figures; figure < gallery->figures + gallery->count;
       figure++) {
    struct link links[MOST_LINKS] = {
        {"The file", format("%s%s.svg", report->way_to_figures, figure->name)}};
    size_t count = 1;
    for (size_t i = 0; i < figure->cases.count && count < MOST_LINKS; i++)
      count += (links[count] = case_link(report, figure->cases.cases[i])).url != NULL;
    if (same(figure->heading, heading))
      document_figure(report->document, (struct link){figure->title, links[0].url},
                      format("%s/%s.svg", gallery->directory, figure->name), links, count);
  }
}

static void write_main_figures(const struct report *report) { write_figures(report, HEADING_MAIN); }

static void write_other_figures(const struct report *report) {
  enum { FEW_FIGURES = 12 };
  const struct gallery *gallery = report->gallery;
  if (!gallery->everything)
    document_paragraph(
        report->document,
        format("These are a selection: rootbench report --all draws every case in full.%s",
               gallery->left_out ? format(" %zu more were left out, past the limit of %d.",
                                          gallery->left_out, MAX_FIGURES)
                                 : ""));
  struct list done = LIST(HEADING_MAIN, HEADING_COMPILERS);
  for (size_t i = 0; i < gallery->count; i++) {
    const char *heading = gallery->figures[i].heading;
    if (list_has(&done, heading))
      continue;
    list_add(&done, heading);
    if (gallery->count > FEW_FIGURES)
      document_fold(report->document,
                    (struct link){format("%s (%zu)", heading, count_figures(gallery, heading)),
                                  format("#figures-%s", slug(heading))});
    else
      document_heading(report->document, 3, heading);
    write_figures(report, heading);
    if (gallery->count > FEW_FIGURES)
      document_unfold(report->document);
  }
}

static void write_files(const struct report *report) {
  const struct link links[] = {
      {"summary.csv", "summary.csv"},
      {"claims.csv", "claims.csv"},
      {"report.md", "report.md"},
      {"meta.json", "meta.json"},
      {"the figures and histograms", *report->way_to_figures ? report->way_to_figures : "./"},
      {"compilers.csv", "compilers.csv"}};
  document_links(report->document, "The files of this run:", links,
                 COUNT_OF(links) - !compares_compilers(report->analysis->run));
}

static bool has_answers(const struct analysis *analysis) {
  for (size_t i = 0; i < analysis->study.question_count; i++)
    for (size_t j = 0; j < analysis->run->compilers.count; j++)
      if (answer(analysis, &analysis->study.questions[i], analysis->run->compilers.items[j])
              .entrants > 1)
        return true;
  return false;
}

static bool has_published_cases(const struct analysis *analysis) {
  const struct plan *plan = &analysis->run->plan;
  for (size_t i = 0; i < plan->case_count; i++)
    if (plan->cases[i].rounds[PASS_TIME] &&
        (published_table(&analysis->study, plan, &plan->cases[i]) ||
         *study_caveat(&analysis->study, plan, &plan->cases[i], NULL)))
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
  } sections[] = {{"Claims", write_claims, analysis->claims.count > 0},
                  {"Which strategy to use", write_answers, has_answers(analysis)},
                  {"How to read this", write_terms, true},
                  {HEADING_MAIN, write_main_figures, count_figures(gallery, HEADING_MAIN) > 0},
                  {HEADING_COMPILERS, write_compilers, compares_compilers(run)},
                  {"Findings", write_findings, true},
                  {"Evidence for the claims", write_evidence, analysis->claims.count > 0},
                  {"Beside the published numbers", write_published, has_published_cases(analysis)},
                  {"Figures", write_other_figures, gallery->count > 0},
                  {"Tables", write_case_tables, true},
                  {"Files", write_files, true},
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
