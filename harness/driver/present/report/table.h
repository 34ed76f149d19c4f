/* A table of the report. */
#ifndef DRIVER_PRESENT_REPORT_TABLE_H
#define DRIVER_PRESENT_REPORT_TABLE_H

#include "driver/analyse/estimate.h"
#include "driver/base/list.h"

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

#endif
