#ifndef DRIVER_PRESENT_REPORT_REPORT_H
#define DRIVER_PRESENT_REPORT_REPORT_H

#include "driver/present/figures/gallery.h"

/* Writes report.md and report.html into the run's folder, and if asked each table as LaTeX into the
 * gallery's. */
void write_reports(const struct gallery *, const char *directory, bool with_tex);

/* Prints the table that ends a run, and then the `closing` lines, in one screen. */
void print_closing_table(const struct analysis *, const struct list *closing);

#endif
