/* Turns a chart into gnuplot commands: settings and data from here, then a script of plots/. */
#ifndef DRIVER_PRESENT_FIGURES_PAGE_H
#define DRIVER_PRESENT_FIGURES_PAGE_H

#include "driver/present/figures/chart.h"

#include <stdio.h>

/* Lengths are in pixels, from the top left corner. Type is 12 pixels high. */
enum { WIDE = 960, NARROW = 360, MARGIN = 8, LINE = 17, CHARACTER = 7, AXIS_ROOM = 72 };

struct page {
  FILE *out;
  const struct chart *chart;
  const char *format, *path; /* the path is absolute */
  int width;
  double inches; /* if not 0, its width in a paper, where it has no title and no notes */
  int top;       /* where the panels start, once the page is begun */
};

/* Appends the commands that draw the chart. */
void page_draw(struct page);

/* The rest serves the two layouts. */

struct box {
  int left, top, width, height;
};

void draw_curves(struct page *);
void draw_rows(struct page *);

void page_begin(struct page *, int panels_height);
void page_panel(const struct page *, struct box);
void page_axis(const struct page *, char name, const struct axis *, struct box);

/* `look` is gnuplot's options for a label. */
void page_label(const struct page *, const char *label, int x, int y, const char *look);

/* The first four columns of a line of data: x, value, low, high. */
void page_estimate(FILE *, double x, struct estimate y);

/* A gnuplot string that shows this text, whatever it holds. */
const char *page_text(const char *);

const char *curve_name(const struct curve *);

/* "1.25", "> 3.00" for a bound, and starred if flagged. */
const char *point_text(const struct point *, const char *unit);

/* The values of all categories go up the page, and those of a single one across it. */
enum { ALL_CATEGORIES = -1 };
void fit_x(struct axis *, const struct chart *, int pixels);
void fit_y(struct axis *, const struct chart *, int category, int pixels);

#endif
