/* The figures of one run. */
#ifndef DRIVER_PRESENT_FIGURES_GALLERY_H
#define DRIVER_PRESENT_FIGURES_GALLERY_H

#include "driver/present/figures/chart.h"

#include <stdio.h>

/* Unless everything is asked for. */
enum { MAX_FIGURES = 120 };

/* The headings that the driver gives figures. The studies give the others. */
#define HEADING_STUDY "The figures of the claims"
#define HEADING_ANSWERS "Which strategy did best"
#define HEADING_COMPILERS "Compilers"
#define HEADING_COST "Cost by strategy"
#define HEADING_SWEEPS "Sweeps"
#define HEADING_OWN "What the workloads measure"

struct figure {
  const char *heading, *title;
  const char *name;   /* of its files, without the extension; narrow/ has its form for a phone */
  struct sweep cases; /* whose tables have its numbers */
  const struct question *question; /* that it answers, or NULL */
};

struct gallery {
  const struct analysis *analysis;
  const char *directory; /* absolute */
  struct list formats;   /* some of svg, pdf and png */
  double inches;         /* the width of the PDF files, if they are for a paper; else 0 */
  bool everything;       /* every figure of every case, rather than a selection */

  struct figure *figures;
  size_t count, left_out;
  struct list paths; /* of all that gnuplot is to write */
  FILE *script;
};

/* Draws the figures of a gallery whose first group of fields is set. Returns false, with a message
 * and no figures, if gnuplot fails or any file is not whole. */
bool gallery_draw(struct gallery *);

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

#endif
