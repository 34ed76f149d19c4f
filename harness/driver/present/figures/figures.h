/* What a figure shows, apart from how gnuplot draws it. */
#ifndef DRIVER_PRESENT_FIGURES_FIGURES_H
#define DRIVER_PRESENT_FIGURES_FIGURES_H

#include "driver/present/present.h"

struct point {
  double x;
  struct estimate y;
  bool flagged;     /* drawn in a ring, or starred */
  const char *text; /* what follows a row's value; may be NULL */
  double start;     /* of a stretch in a stack, which ends at y */
};

/* One strategy's points. */
struct curve {
  const char *strategy;
  const char *form; /* "", or what sets a second, paler curve of the strategy apart */

  struct style style;
  struct point *points;
  size_t count;
};

struct chart_axis {
  const char *label;
  const char *unit; /* as for quantity(), or "percentile" for values of 1/(1 - p) */
  bool linear;      /* even if the values are far apart */
  double mark;      /* of an x axis: if not 0, a line is drawn there */
  double limit;     /* if not 0, values above it may be cut off */
};

struct panel {
  enum {
    PANEL_LINES,  /* y against x */
    PANEL_BARS,   /* x is an index into the chart's `groups` */
    PANEL_ROWS,   /* one y for each curve */
    PANEL_STACKS, /* a row for each of the chart's `groups`, and in it a stretch for each curve */
  } kind;
  const char *title;
  struct chart_axis x, y;
  struct curve *curves;
  size_t count;
};

struct chart {
  const struct analysis *analysis;
  const char *title;
  struct list notes, groups;
  struct sweep cases; /* whose tables have its numbers */
  bool own_scales;    /* each panel has its own */
  bool pooled, whole; /* it shows all rounds as one; its curves are never split by family */
  struct panel *panels;
  size_t count;
  struct list missing; /* "name (why)" */
};

/* A chart whose first note gives the case's compiler and settings, but for `except`. */
struct chart chart_of_case(const struct analysis *, const struct run_case *, const char *title,
                           const char *except);

/* The axis of a metric, as the case describes it. */
struct chart_axis axis_of(const struct analysis *, const struct run_case *, const char *metric);

/* Says which values of its setting the curves of a tradeoff go through. */
void note_tradeoff(struct chart *, struct sweep);

/* Finds or makes the panel with that one's title, and the curve. It lasts until the next call. */
struct curve *chart_curve(struct chart *, struct panel, const char *strategy, const char *form);
void curve_add(struct curve *, struct point); /* unless x or y is unknown */

/* Adds the point to the cell's curve, or notes why the cell lacks `metric`. */
void chart_add(struct chart *, struct panel, const struct cell *, const char *metric, struct point);

/* Adds the notes that its points call for, and splits crowded panels. False if it has no points. */
bool chart_finish(struct chart *);

/* Writes gnuplot's commands. With `inches`, it is for a paper, and has no title and no notes. */
void chart_draw(const struct chart *, FILE *, const char *path, double inches);

/* Returns the figure's name, or NULL if it is empty or one too many. None is drawn twice. */
const char *gallery_add(struct gallery *, const char *heading, const char *name, struct chart *);

/* What the case's tags ask for, in all. */
struct tag wishes_of(const struct gallery *, const struct run_case *);

void add_study_figure(struct gallery *, const struct figure_plan *, const char *ocaml);
const char *add_answer_figure(struct gallery *, const struct question *, const char *ocaml);
void add_compiler_figure(struct gallery *, const struct run_case *);
void add_breakdown_figure(struct gallery *, const struct run_case *); /* and its folded stacks */
void add_sweep_figures(struct gallery *, const struct sweep *);
void add_case_figures(struct gallery *);

/* The first exports the histograms too, and returns as gallery_add does. The question that it
 * answers may be NULL. */
const char *add_percentile_figure(struct gallery *, const struct run_case *, const char *name,
                                  const struct question *);
void add_density_figure(struct gallery *, const struct run_case *, const char *name);

/* x is 1/(1 - p), and y the median of that percentile over the rounds. */
void percentile_curve(struct curve *, const struct distribution *);

#endif
