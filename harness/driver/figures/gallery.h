/* The figures of one run. Its strings are those of scratch.h. */
#ifndef DRIVER_FIGURES_GALLERY_H
#define DRIVER_FIGURES_GALLERY_H

#include "driver/figures/chart.h"
#include "driver/results/sweep.h"

enum figure_section {
  SECTION_PUBLISHED,
  SECTION_COST,
  SECTION_SWEEPS,
  SECTION_PAUSES,
  SECTION_LATENCY,
  SECTION_MEMORY,
  SECTION_STATISTICS,
  SECTION_COUNT
};

/* Unless everything is asked for. */
enum { MAX_FIGURES = 120 };

struct gallery {
  const struct run *run;
  const struct sweeps *sweeps;
  const char *directory; /* absolute */
  struct list formats;
  bool everything; /* every figure of every case, rather than a selection */

  struct figure {
    enum figure_section section;
    const char *name; /* of its files, without the extension */
    const char *title;
  } * figures;
  size_t count, left_out;
  FILE *script;
};

/* Draws the figures of a gallery whose first group of fields is set. Returns false, with a message
 * and no figures, if gnuplot fails. The caller frees `figures`. */
bool gallery_draw(struct gallery *);

/* For those who make charts. */

/* Takes the chart. Returns the figure's name, or NULL if it is empty or one too many. */
const char *gallery_add(struct gallery *, enum figure_section, const char *name, struct chart *);

/* A chart whose first note gives the case's compiler and sizes, but for the setting `except`. */
struct chart chart_of_case(const struct gallery *, const struct run_case *, const char *title,
                           const char *except);

/* How a figure says that its sizes are not the published ones. */
const char *sizes_words(const struct run *, const struct run_case *);

void add_published_figures(struct gallery *, const char *ocaml);
void add_sweep_figures(struct gallery *, const struct sweep *);
void add_case_figures(struct gallery *, const struct run_case *, bool in_detail);

/* By percentile, and if asked as a density. The histograms drawn are exported too. */
void add_distribution_figures(struct gallery *, const struct run_case *, const char *histogram,
                              const char *what, bool with_density);

#endif
