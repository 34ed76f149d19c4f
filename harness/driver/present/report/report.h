/* What the parts of a report share. */
#ifndef DRIVER_PRESENT_REPORT_REPORT_H
#define DRIVER_PRESENT_REPORT_REPORT_H

#include "driver/present/present.h"

struct link {
  const char *text, *url; /* which is "#anchor" within the report */
};

struct table {
  const char *caption; /* may be NULL */
  const char *style;   /* a class of page.css, or NULL */
  struct list columns;
  struct table_cell {
    const char *text;
    double key;        /* sorts the HTML table; NAN in a cell of words */
    const char *style; /* likewise */
    const char *url;   /* to which the text links, or NULL */
  } * cells;           /* row after row */
  size_t count;
};

void table_word(struct table *, const char *word);
void table_words(struct table *, struct list words);
void table_link(struct table *, struct link);
void table_number(struct table *, const char *text, double key);
void table_estimate(struct table *, struct estimate, const char *unit);

void table_ratio(struct table *, struct estimate, const char *metric);

bool holds_numbers(const struct table *, size_t column);

/* A `tabular` with the rules of the package booktabs. */
void table_write_tex(const struct table *, const char *path);

struct document {
  FILE *markdown, *html;
  const char *tex_folder; /* where each table goes as a LaTeX file too; or NULL */

  const char *context; /* the last heading */
  const char *section; /* a heading of level 2, which is written only if something follows it */
  struct map tex_names;
};

void document_begin(struct document *, const char *title);
void document_paragraph(struct document *, const char *paragraph);
void document_command(struct document *, const char *line);

/* A paragraph that starts with a few words in bold, in a class of page.css. */
void document_verdict(struct document *, const char *style, const char *verdict, const char *rest);

/* A paragraph that ends with links. */
void document_links(struct document *, const char *paragraph, const struct link *, size_t count);

/* The same for links to files. The page names them only, since it may be sent on without them. */
void document_files(struct document *, const char *paragraph, const struct link *, size_t count);

/* Each writes nothing if what it is given is empty. */
void document_list(struct document *, const struct list *items);
void document_table(struct document *, const struct table *);

/* Markdown links to the SVG file at `url`, and HTML holds that at `path`. The links go under it. */
void document_figure(struct document *, const struct figure *, const char *url, const char *path,
                     const struct link *, size_t count);

/* The URL of a figure within the report; NULL for a NULL name. */
const char *figure_anchor(const char *name);

/* In HTML, what lies between the two is under a heading that folds it away. */
void document_fold(struct document *, struct link heading, bool open);
void document_unfold(struct document *);
void document_end(struct document *);

struct report {
  const struct analysis *analysis;
  const struct gallery *gallery;
  const char *directory;      /* the run's, absolute */
  const char *way_to_figures; /* from the run's folder, with a final slash */
  struct document *document;
};

/* Each of these writes one section under its heading. */
void write_trust(const struct report *);
void write_claims(const struct report *);
void write_evidence(const struct report *);
void write_published(const struct report *);
void write_answers(const struct report *);
void write_terms(const struct report *);
void write_breakdowns(const struct report *);
void write_compilers(const struct report *);
void write_overview(const struct report *);
void write_findings(const struct report *);
void write_case_tables(const struct report *);
void write_descriptions(const struct report *);
void write_problems(const struct report *);
void write_conformance(const struct report *);

void write_how_to_repeat(const struct report *);

/* The figures that have this heading, each with links to its numbers. */
void write_figures(const struct report *, const char *heading);
void write_figure(const struct report *, const struct figure *);

/* To the case's tables. The URL is NULL if the report leaves them out. */
struct link case_link(const struct report *, const struct run_case *);

/* The published ratio; "none" if only ours is known. */
const char *published_text(const struct ruling *);

/* The processors on which the claims were judged. */
const char *processors_text(const struct analysis *);

/* Why a program was stopped, and what follows from that. */
const char *stop_text(const struct cell *);

/* A command that would test what is untested, and the claims that it is for. */
struct further_test {
  const char *command;
  struct list claims;
};

struct further_test *further_tests(const struct analysis *, size_t *count);

/* A command for `make bench` as this user would type it: with the run's compilers unless it names
 * some, and for `rootbench run` in an installation. Any other command stays as it is. */
const char *command_to_type(const struct run *, const char *command);

/* Whether the run was quiet enough, and how that is known. */
const char *trust_text(const struct run *);

/* A small run shows every case, and a larger one the last of each sweep. Those that claims are
 * about come first. */
struct sweep cases_to_show(const struct analysis *);

/* A sentence for each way in which strategies went wrong. */
struct list problem_sentences(const struct analysis *);

#endif
