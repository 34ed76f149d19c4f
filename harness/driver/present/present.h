/* From an analysis to words, tables, figures and reports. */
#ifndef DRIVER_PRESENT_PRESENT_H
#define DRIVER_PRESENT_PRESENT_H

#include "driver/analyse/comparison.h"

/* ---- savings.c: replays of recorded programs ---- */

/* One for each case that is a replay; and what a replay leaves out. */
struct list savings_sentences(const struct run *);
extern const char *const replay_limits;

/* ---- wording.c: words for numbers ---- */

/* Three digits and a fitting unit: "1.25 ms", "16.4 MB", "22.1 M"; "" for NAN. `unit` is that of a
 * metric, or "share" for a ratio to show as a percentage. */
const char *quantity(double value, const char *unit);

/* The fitting unit alone: a value times `factor` is in it. */
struct unit {
  double factor;
  const char *name;
};
struct unit unit_for(double value, const char *unit);

/* The value in the least unit of its kind, so that seconds sort among nanoseconds. */
double sort_key(double value, const char *unit);

/* The title, followed by the unit if quantities do not show it. */
const char *with_unit(const char *title, const char *unit);

/* A bound is quoted by the end of its interval that holds, as in the CSV files. */
double quoted_value(struct estimate);

/* "1.25 [1.19, 1.31]", as far as it is known, or "more than 3.00". */
const char *estimate_text(struct estimate, const char *unit);

/* The same for a ratio of this metric, with as many decimals as it needs to show on which side of 1
 * its interval lies. Counts of instructions deserve a third decimal and need no interval. */
const char *ratio_text(struct estimate, const char *metric);

/* What a ratio says: `more`, `less`, "no measurable difference" or "too few rounds". */
const char *ratio_reading(struct estimate, const char *more, const char *less);

/* What a ranking's scores are: "time ÷ ocaml". */
const char *scale_text(const struct analysis *, const struct ranking *);

/* Its name, with a mark if it failed a conformance scenario. */
const char *strategy_text(const struct cell *);
#define FAILING_MARK "†"
#define FAILING_NOTE FAILING_MARK " marks a strategy that failed conformance scenarios."

/* "its case: a ÷ b below 1.5" */
const char *ruling_text(const struct claim *, const struct ruling *);

/* ---- sharing.c: what is passed on to others names no home folder ---- */

/* As printable, with ~ for the user's home folder, and /home/USER for that of anyone else. */
const char *shareable(const char *text);

/* The same for a line of shell_line or bash_word. It has "$HOME", so that it can still be run. */
const char *shareable_command(const char *line);

/* ---- csv.c: the tables for other programs ---- */

void summary_write(const struct run *, FILE *);

/* Writes summary.csv, claims.csv and, if compilers shared their rounds, compilers.csv. */
void csv_files_write(const struct analysis *, const char *directory);

/* ---- changes.c: two runs ---- */

/* The warnings, a line for each change, and the sum of it. */
void print_comparison(const struct comparison *);

/* ---- figures/ ---- */

/* Unless everything is asked for. */
enum { MAX_FIGURES = 120 };

/* Some headings of figures. layout.c has others. */
#define HEADING_MAIN "The main figures"
#define HEADING_ANSWERS "The evidence for the advice"
#define HEADING_BREAKDOWN "Where the time goes"
#define HEADING_COMPILERS "Compilers"
#define HEADING_OWN "What the workloads measure"

struct figure {
  const char *heading, *title;
  const char *name;   /* of its files, without the extension */
  struct sweep cases; /* whose tables have its numbers */
};

struct gallery {
  const struct analysis *analysis;
  const char *directory; /* absolute */
  struct list formats;   /* some of svg, pdf and png */
  double inches;         /* the width of the PDF files, if they are for a paper; else 0 */
  bool everything;       /* every figure of every case, rather than a selection */

  struct figure *figures;
  size_t count, left_out;
  struct list paths;  /* of all that gnuplot is to write */
  struct map drawn;   /* each figure's name, under that and under what it shows */
  struct map answers; /* the same, under the question that it answers */
  FILE *script;
};

/* Draws the figures of a gallery whose first group of fields is set. Returns false, with a message
 * and no figures, if gnuplot fails or any file is not whole. */
bool gallery_draw(struct gallery *);

/* The name of the figure that answers the question on that compiler, or NULL. */
const char *answer_figure(const struct gallery *, const struct question *, const char *ocaml);

struct style {
  unsigned colour;    /* 0xRRGGBB */
  int marker;         /* gnuplot's point type */
  const char *family; /* too many curves for one panel are split by it */
  long long order;    /* in keys and rows */
};

/* What the strategy's description leaves open comes from its name. Of two strategies in the run
 * that would then look alike, the earlier keeps the look. */
struct style style_of(const struct run *, const char *strategy);

/* All of the run, by the order of their styles. */
struct list strategies_in_order(const struct run *);

/* Defines `name` as the text of a file, whose path is from the root of the source tree.
 * mk/commands/plots.mk tells Make which objects depend on such files. */
#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n.globl " #name "\n" #name ":\n.incbin \"" path                    \
          "\"\n.byte 0\n.popsection");                                                             \
  extern const char name[] /* NOLINT(bugprone-macro-parentheses): a declarator */

/* ---- report/ ---- */

/* Writes report.md and report.html into the run's folder, and if asked each table as LaTeX into the
 * gallery's. */
void write_reports(const struct gallery *, const char *directory, bool with_tex);

/* Prints the table that ends a run, and then the `closing` lines, in one screen. */
void print_closing_table(const struct analysis *, const struct list *closing);

#endif
