/* Words for numbers. Every string returned here lives until text_release. */
#ifndef DRIVER_RESULTS_WORDING_H
#define DRIVER_RESULTS_WORDING_H

#include "driver/base/fail.h"
#include "driver/base/list.h"
#include "driver/stats/estimate.h"

#include <stdio.h>

/* What printf would print. */
const char *text(const char *pattern, ...) PRINTF_LIKE(1);

/* Joins the list and empties it. */
const char *text_join(struct list *, const char *separator);
void text_release(void);

/* Three digits and a fitting unit: "1.25 ms", "16.4 MB", "22.1 M"; "" for NAN. `unit` is that of a
 * metric, or "share" for a ratio to show as a percentage. */
const char *quantity(double value, const char *unit);

/* The same without trailing zeros, for a round number: "1 ms". */
const char *round_quantity(double value, const char *unit);

/* "1.25 [1.19, 1.31]", as far as it is known. */
const char *estimate_text(struct estimate, const char *unit);

/* The same with as many decimals as a ratio needs to show on which side of 1 its interval lies. */
const char *ratio_text(struct estimate);

/* The same for time; counts of instructions deserve a third decimal and need no interval. */
const char *cost_ratio_text(struct estimate, const char *metric);

/* What a ratio of costs says: `more`, `less`, "no measurable difference" or "too few rounds". */
const char *ratio_reading(struct estimate, const char *more, const char *less);

/* How many characters UTF-8 text has. */
int text_width(const char *);

/* Lower-case letters, digits, '_', '.' and '-' only, and short: safe in a file name or a URL. */
const char *slug(const char *);

/* Control characters become spaces. */
const char *one_line(const char *);

/* Each dies with the path if the system refuses, as on a full disk. The file appears whole, when
 * it is closed. */
FILE *output_open(const char *path);
void output_close(FILE *, const char *path);

#endif
