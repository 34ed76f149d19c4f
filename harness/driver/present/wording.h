/* Words for numbers. */
#ifndef DRIVER_PRESENT_WORDING_H
#define DRIVER_PRESENT_WORDING_H

#include "driver/analyse/claims.h"

/* Three digits and a fitting unit: "1.25 ms", "16.4 MB", "22.1 M"; "" for NAN. `unit` is that of a
 * metric, or "share" for a ratio to show as a percentage. */
const char *quantity(double value, const char *unit);

/* The same without trailing zeros, for a round number: "1 ms". */
const char *round_quantity(double value, const char *unit);

/* The value in the least unit of its kind, so that seconds sort among nanoseconds. */
double sort_key(double value, const char *unit);

/* The title, followed by the unit if quantities do not show it. */
const char *with_unit(const char *title, const char *unit);

/* "1.25 [1.19, 1.31]", as far as it is known, or "more than 3.00". */
const char *estimate_text(struct estimate, const char *unit);

/* The same for a ratio of this metric, with as many decimals as it needs to show on which side of 1
 * its interval lies. Counts of instructions deserve a third decimal and need no interval. */
const char *ratio_text(struct estimate, const char *metric);

/* What a ratio says: `more`, `less`, "no measurable difference" or "too few rounds". */
const char *ratio_reading(struct estimate, const char *more, const char *less);

/* "its case: a ÷ b below 1.5" */
const char *trial_text(const struct claim *, const struct trial *);

/* Valid UTF-8 on one line, with nothing that XML forbids or that a terminal obeys. */
const char *printable(const char *text);

/* With an ellipsis, if it has more characters. */
const char *shortened(const char *text, int most_characters);

/* Adds the paragraph as lines of at most this many characters. */
void wrap(struct list *lines, const char *paragraph, int columns);

#endif
