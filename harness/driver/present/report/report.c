/* The order of the report, and its figures. */
#include "driver/present/report/report.h"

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

void write_figure(const struct report *report, const struct figure *figure) {
  enum { MOST_LINKS = 30 };
  struct link links[MOST_LINKS];
  size_t count = 0;
  for (size_t i = 0; i < figure->cases.count && count < MOST_LINKS; i++) {
    struct link link = case_link(report, figure->cases.cases[i]);
    if (link.url)
      links[count++] = link;
  }
  document_figure(report->document, figure,
                  format("%s%s.svg", report->way_to_figures, figure->name),
                  format("%s/%s.svg", report->gallery->directory, figure->name), links, count);
}

void write_figures(const struct report *report, const char *heading) {
  const struct gallery *gallery = report->gallery;
  for (size_t i = 0; i < gallery->count; i++)
    if (same(gallery->figures[i].heading, heading))
      write_figure(report, &gallery->figures[i]);
}

/* Those that the studies give their figures come first. */
static struct list main_headings(const struct study *study) {
  struct list headings = {0};
  for (size_t i = 0; i < study->figure_count; i++)
    if (*study->figures[i].heading)
      list_add_new(&headings, study->figures[i].heading);
  list_add_new(&headings, HEADING_MAIN);
  return headings;
}

static void write_main_figures(const struct report *report) {
  struct list headings = main_headings(&report->analysis->study);
  for (size_t i = 0; i < headings.count; i++) {
    report->document->section = headings.items[i];
    write_figures(report, headings.items[i]);
  }
}

static void write_other_figures(const struct report *report) {
  enum { FEW_FIGURES = 12 };
  const struct gallery *gallery = report->gallery;
  const char *note = "These are a selection: rootbench report --all draws every case in full.";
  if (gallery->left_out)
    note = format("%s %zu more were left out, past the limit of %d.", note, gallery->left_out,
                  MAX_FIGURES);
  if (gallery->count && !gallery->everything)
    document_paragraph(report->document, note);
  struct list done = main_headings(&report->analysis->study);
  list_add(&done, HEADING_BREAKDOWN);
  list_add(&done, HEADING_COMPILERS);
  for (size_t i = 0; i < gallery->count; i++) {
    const char *heading = gallery->figures[i].heading;
    if (list_has(&done, heading))
      continue;
    list_add(&done, heading);
    size_t count = 0;
    for (size_t j = i; j < gallery->count; j++)
      if (same(gallery->figures[j].heading, heading))
        count++;
    document_fold(
        report->document,
        (struct link){format("%s (%zu)", heading, count), format("#figures-%s", slug(heading))},
        gallery->count <= FEW_FIGURES);
    write_figures(report, heading);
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
  size_t count = COUNT_OF(links);
  if (!compares_compilers(report->analysis->run))
    count--;
  document_files(report->document, "Where it was made, this run also has:", links, count);
}

static void write_savings(const struct report *report) {
  struct list sentences = savings_sentences(report->analysis->run);
  document_list(report->document, &sentences);
  if (sentences.count > 0)
    document_paragraph(report->document, replay_limits);
}

/* A section that has nothing to say is left out. */
static const struct {
  const char *heading;
  void (*write)(const struct report *);
} sections[] = {{"How far to trust this run", write_trust},
                {"What the program would gain", write_savings},
                {"Claims", write_claims},
                {"Which strategy to use", write_answers},
                {"How to read this", write_terms},
                {HEADING_MAIN, write_main_figures},
                {HEADING_BREAKDOWN, write_breakdowns},
                {HEADING_COMPILERS, write_compilers},
                {"Strategies against cases", write_overview},
                {"Findings", write_findings},
                {"Evidence for the claims", write_evidence},
                {"Beside the published numbers", write_published},
                {"Figures", write_other_figures},
                {"Tables", write_case_tables},
                {"Files", write_files},
                {"Workloads and strategies", write_descriptions},
                {"Failures and skips", write_problems},
                {"Conformance", write_conformance},
                {"How to repeat", write_how_to_repeat}};

void write_reports(const struct gallery *gallery, const char *directory, bool with_tex) {
  const struct analysis *analysis = gallery->analysis;
  const struct run *run = analysis->run;
  const char *markdown = format("%s/report.md", directory),
             *html = format("%s/report.html", directory);
  struct document document = {output_open(markdown), output_open(html),
                              .tex_folder =
                                  with_tex ? format("%s/tables", gallery->directory) : NULL};
  struct report report = {analysis, gallery, real_path(directory),
                          way_between(real_path(directory), gallery->directory), &document};
  if (with_tex)
    make_directories(document.tex_folder);
  document_begin(&document,
                 *run->meta.title ? run->meta.title : format("rootbench: %s", run->meta.name));
  for (size_t i = 0; i < COUNT_OF(sections); i++) {
    document.section = sections[i].heading;
    sections[i].write(&report);
  }
  document_end(&document);
  output_close(document.markdown, markdown);
  output_close(document.html, html);
}
