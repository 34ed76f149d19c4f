/* What a figure shows, apart from how gnuplot draws it. Strings are not owned. */
#ifndef DRIVER_FIGURES_CHART_H
#define DRIVER_FIGURES_CHART_H

#include "driver/figures/axis.h"
#include "driver/figures/style.h"
#include "driver/stats/estimate.h"
#include "driver/store/run.h"

/* One strategy's points. */
struct curve {
  const char *strategy;
  const char *form; /* NULL, or what sets a second, dashed curve of the strategy apart */
  struct style style;
  const char *absence; /* why a point is missing, if one is */
  size_t count;
  struct point {
    double x;
    struct estimate y;
    bool flagged; /* drawn in a ring */
  } * points;
};

enum { MAX_CATEGORIES = 12 };

struct chart {
  enum {
    CHART_LINES, /* curves of y against x */
    CHART_BARS,  /* a group of bars for each category; x is the category's index */
    CHART_ROWS,  /* a panel for each category, with a row for each strategy; x likewise */
  } kind;
  const struct run *run;
  const char *title;
  struct list notes; /* paragraphs under the title */
  struct axis x, y;
  bool x_is_setting;
  enum { SPLIT_IF_MANY, SPLIT_NEVER, SPLIT_SOONER /* the curves cross a lot */ } split;
  bool one_scale; /* for the panels of all categories */
  struct curve *curves;
  size_t curve_count;
  struct category {
    const char *title, *unit;
    bool is_ratio; /* to a baseline, so that its bars start at 1 */
  } categories[MAX_CATEGORIES];
  size_t category_count;
};

/* Finds the curve or makes it. The pointer lasts until the next call. */
struct curve *chart_curve(struct chart *, const char *strategy, const char *form);

/* An unknown y adds no point: the curve then notes why the cell has none. */
void curve_add(struct curve *, struct point, const struct cell *);
struct estimate exactly(double value);

bool chart_is_empty(const struct chart *);

/* Whether any point has an interval. */
bool chart_has_intervals(const struct chart *);

#endif
