/* What a figure shows, apart from how gnuplot draws it. */
#ifndef DRIVER_PRESENT_FIGURES_FIGURES_H
#define DRIVER_PRESENT_FIGURES_FIGURES_H

#include "driver/present/present.h"

enum { MAX_TICKS = 24 };

struct chart_axis {
  const char *label;
  const char *unit; /* as for quantity(), or "percentile" for values of 1/(1 - p) */
  enum {
    SCALE_AUTO,   /* logarithmic if the values are positive and far apart */
    SCALE_LINEAR, /* from zero */
    SCALE_LOG,
  } scale;
  double limit; /* if not 0, the upper end, whatever the values */

  /* The rest is what axis_fit finds. */
  bool log;
  double min, max;
  size_t tick_count;
  struct tick {
    double place;
    const char *label;
  } ticks[MAX_TICKS];
};

/* The values are in order. `pixels` is the length of the axis, and `room` what a label needs. */
void axis_fit(struct chart_axis *, const double *values, size_t count, double pixels, double room);

/* The same for a swept setting, which has its ticks at its values and need not start at zero. */
void axis_fit_setting(struct chart_axis *, const double *values, size_t count, double pixels);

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
  struct chart_axis x, y;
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

/* For those who make charts. */

/* Returns the figure, which lasts until the next call, or NULL if it is empty or one too many. */
struct figure *gallery_add(struct gallery *, const char *heading, const char *name, struct chart *);

/* What the case's tags ask for, in all: the `sweep`, `each` and `first` of common.ini. */
struct topic wishes_of(const struct gallery *, const struct run_case *);

void add_study_figure(struct gallery *, const struct figure_plan *, const char *ocaml);
void add_answer_figure(struct gallery *, const struct question *, const char *ocaml);
void add_compiler_figure(struct gallery *, const struct run_case *);
void add_sweep_figures(struct gallery *, const struct sweep *);
void add_case_figures(struct gallery *);

/* As a density, or else by percentile, which exports the histograms too. */
void add_histogram_figure(struct gallery *, const struct run_case *, const char *name,
                          bool density);

/* x is 1/(1 - p), and y the median of that percentile over the rounds. */
void percentile_curve(struct curve *, const struct distribution *);

/* Lengths are in pixels, from the top left corner. Type is 12 pixels high. */
enum { WIDE = 960, NARROW = 360, MARGIN = 8, LINE = 17, CHARACTER = 7, AXIS_ROOM = 72 };

struct sheet {
  FILE *out;
  const struct chart *chart;
  const char *format, *path; /* the path is absolute */
  int width;
  double inches; /* if not 0, its width in a paper, where it has no title and no notes */
  int top;       /* where the panels start, once the page is begun */
};

/* Appends the commands that draw the chart. */
void page_draw(struct sheet);

/* The rest serves the two layouts. */

struct box {
  int left, top, width, height;
};

void draw_curves(struct sheet *);
void draw_rows(struct sheet *);

void page_begin(struct sheet *, int panels_height);
void page_panel(const struct sheet *, struct box);
void page_axis(const struct sheet *, char name, const struct chart_axis *, struct box);

/* `look` is gnuplot's options for a label. */
void page_label(const struct sheet *, const char *label, int x, int y, const char *look);

/* The first four columns of a line of data: x, value, low, high. */
void page_estimate(FILE *, double x, struct estimate y);

/* A gnuplot string that shows this text, whatever it holds. */
const char *page_text(const char *);

const char *curve_name(const struct curve *);

/* "1.25", "> 3.00" for a bound, and starred if flagged. */
const char *point_text(const struct point *, const char *unit);

/* The values of all categories go up the page, and those of a single one across it. */
enum { ALL_CATEGORIES = -1 };
void fit_x(struct chart_axis *, const struct chart *, int pixels);
void fit_y(struct chart_axis *, const struct chart *, int category, int pixels);

#endif
