/* One report, written at once as Markdown and as HTML. Every string is plain text, which each form
 * escapes in its own way. */
#ifndef DRIVER_REPORT_DOCUMENT_H
#define DRIVER_REPORT_DOCUMENT_H

#include "driver/base/list.h"

#include <stdio.h>

/* A cell of a table. `key` sorts the HTML table; it is NAN in a cell of words. */
struct table_entry {
  const char *text;
  double key;
};

struct table {
  const char *caption; /* may be NULL */
  struct list columns;
  struct table_entry *entries; /* row after row */
  size_t count;
};

void table_word(struct table *, const char *word);
void table_number(struct table *, const char *text, double key);

struct document {
  FILE *markdown, *html;
};

/* `sections` are the headings of level 2 to come. */
void document_begin(struct document *, const char *title, const struct list *sections);
void document_heading(struct document *, int level, const char *heading);
void document_paragraph(struct document *, const char *paragraph);
void document_code(struct document *, const char *code);

/* Each frees what it is given, and writes nothing if that is empty. */
void document_list(struct document *, struct list *items);
void document_table(struct document *, struct table *);

/* Markdown links to the SVG file, and HTML holds it. */
void document_figure(struct document *, const char *title, const char *path, const char *link);

/* In HTML, what lies between the two is folded away under the heading. */
void document_fold(struct document *, const char *heading);
void document_unfold(struct document *);
void document_end(struct document *);

#endif
