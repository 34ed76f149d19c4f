/* What the parts of a report share. */
#ifndef DRIVER_PRESENT_REPORT_REPORT_H
#define DRIVER_PRESENT_REPORT_REPORT_H

#include "driver/present/present.h"

struct table {
  const char *caption; /* may be NULL */
  const char *style;   /* a class of page.css, or NULL */
  struct list columns;
  struct table_cell {
    const char *text;
    double key;        /* sorts the HTML table; NAN in a cell of words */
    const char *style; /* likewise */
  } * cells;           /* row after row */
  size_t count;
};

void table_word(struct table *, const char *word);
void table_words(struct table *, struct list words);
void table_number(struct table *, const char *text, double key);
void table_estimate(struct table *, struct estimate, const char *unit);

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

struct link {
  const char *text, *url; /* which is "#anchor" within the report */
};

void document_begin(struct document *, const char *title);
void document_paragraph(struct document *, const char *paragraph);
void document_code(struct document *, const char *code);

/* A paragraph that ends with links. */
void document_links(struct document *, const char *paragraph, const struct link *, size_t count);

/* Each writes nothing if what it is given is empty. */
void document_list(struct document *, const struct list *items);
void document_table(struct document *, const struct table *);

/* Markdown links to the SVG file at `path`, and HTML holds it. The links go under it. */
void document_figure(struct document *, struct link figure, const char *path, const struct link *,
                     size_t count);

/* In HTML, what lies between the two is under a heading that folds it away. */
void document_fold(struct document *, struct link heading, bool open);
void document_unfold(struct document *);
void document_end(struct document *);

struct report {
  const struct analysis *analysis;
  const struct gallery *gallery;
  const char *way_to_figures; /* from the run's folder, with a final slash */
  struct document *document;
};

/* Each of these writes one section under its heading. */
void write_claims(const struct report *);
void write_evidence(const struct report *);
void write_published(const struct report *);
void write_answers(const struct report *);
void write_terms(const struct report *);
void write_compilers(const struct report *);
void write_findings(const struct report *);
void write_case_tables(const struct report *);
void write_descriptions(const struct report *);
void write_problems(const struct report *);
void write_conformance(const struct report *);

void write_how_to_repeat(const struct report *);

/* The figures that have this heading, each with links to its numbers. */
void write_figures(const struct report *, const char *heading);

/* To the case's tables. The URL is NULL if the report leaves them out. */
struct link case_link(const struct report *, const struct run_case *);

/* The published ratio; "none" if only ours is known. */
const char *published_text(const struct ruling *);

/* The processors on which the claims were judged. */
const char *processors_text(const struct analysis *);

/* Why a program was stopped, and what follows from that. */
const char *stop_text(const struct cell *);

/* For each command that would test what is untested, a sentence. */
struct list untested_advice(const struct analysis *);

/* The command, with the run's compilers added unless it names some. */
const char *with_compilers(const struct run *, const char *command);

/* One sentence on how far the control strayed from its baseline. */
const char *noise_sentence(const struct run *);

/* A sentence for each way in which strategies went wrong. */
struct list problem_sentences(const struct analysis *);

#endif
