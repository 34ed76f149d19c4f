/* What a figure shows, apart from how gnuplot draws it. */
#ifndef DRIVER_PRESENT_FIGURES_CHART_H
#define DRIVER_PRESENT_FIGURES_CHART_H

#include "driver/analyse/metrics.h"
#include "driver/present/figures/axis.h"
#include "driver/present/figures/style.h"

/* One strategy's points. */
struct curve {
  const char *strategy;
  const char *form;   /* "", or what sets a second, dashed curve of the strategy apart */
  const char *panel;  /* "", or the title of a panel that it must be in */
  const char *detail; /* "", or what the key says after its name */
  struct style style;
  struct list absences; /* why points are missing */
  size_t count;
  struct point {
    double x;
    struct estimate y;
    double published; /* drawn as a tick across a bar; 0 or NAN: none */
    bool flagged;     /* drawn in a ring, or starred */
    bool unmarked;    /* only the line passes through it */
  } * points;
};

enum { MAX_CATEGORIES = 12 };

struct chart {
  enum {
    CHART_LINES, /* curves of y against x */
    CHART_BARS,  /* a group of bars for each category; x is the category's index */
    CHART_ROWS,  /* a panel for each category, with a row for each strategy; x likewise */
  } kind;
  const struct analysis *analysis;
  const char *title;
  struct list notes;  /* paragraphs under the title */
  struct sweep cases; /* whose tables have its numbers */
  struct axis x, y;
  bool x_is_setting;
  enum { SPLIT_IF_MANY, SPLIT_NEVER, SPLIT_SOONER /* the curves cross a lot */ } split;
  bool one_scale; /* for the panels of all categories */
  bool pooled;    /* it shows all rounds as one */
  struct curve *curves;
  size_t curve_count;
  struct category {
    const char *title, *unit;
    bool is_ratio; /* so that its bars start at 1 */
  } categories[MAX_CATEGORIES];
  size_t category_count;
};

/* A chart whose first note gives the case's compiler and settings, but for `except`. */
struct chart chart_of_case(const struct analysis *, const struct run_case *, const char *title,
                           const char *except);

/* Finds the curve or makes it. The pointer lasts until the next call. */
struct curve *chart_curve(struct chart *, const char *strategy, const char *form,
                          const char *panel);

/* Adds a point to the curve of the cell's strategy. An unknown y adds none: the curve then notes
 * why the cell lacks `metric`. */
void chart_add(struct chart *, const struct cell *, const char *metric, struct point);
void curve_add(struct curve *, struct point);

/* Says what is wrong with the cell's figures, if a caution applies. Returns whether one does. */
bool chart_caution(struct chart *, const struct cell *);

bool chart_has_intervals(const struct chart *);

#endif
