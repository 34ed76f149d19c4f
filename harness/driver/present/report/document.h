/* One report, written at once as Markdown and as HTML. Every string is plain text, which each form
 * escapes in its own way. */
#ifndef DRIVER_PRESENT_REPORT_DOCUMENT_H
#define DRIVER_PRESENT_REPORT_DOCUMENT_H

#include "driver/base/map.h"
#include "driver/present/report/table.h"

#include <stdio.h>

struct document {
  FILE *markdown, *html;
  const char *tex_folder; /* where each table goes as a LaTeX file too; or NULL */

  const char *context; /* the last heading */
  struct map tex_names;
};

/* A link to an anchor in the report. */
struct link {
  const char *text, *anchor;
};

/* `sections` are the headings of level 2 to come. */
void document_begin(struct document *, const char *title, const struct list *sections);
void document_heading(struct document *, int level, const char *heading);
void document_paragraph(struct document *, const char *paragraph);
void document_code(struct document *, const char *code);

/* A paragraph that ends with links. */
void document_links(struct document *, const char *paragraph, const struct link *, size_t count);

/* Each writes nothing if what it is given is empty. */
void document_list(struct document *, const struct list *items);
void document_table(struct document *, const struct table *);

/* Markdown links to the SVG file, and HTML holds it and its form for a phone. */
void document_figure(struct document *, struct link figure, const char *url, const char *path,
                     const char *narrow_path);

/* In HTML, what lies between the two is folded away under the heading. */
void document_fold(struct document *, struct link heading);
void document_unfold(struct document *);
void document_end(struct document *);

#endif
