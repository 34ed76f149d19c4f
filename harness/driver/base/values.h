/* Reads what stands to the right of `=` in an experiment: numbers, words, lists and ranges. */
#ifndef DRIVER_BASE_VALUES_H
#define DRIVER_BASE_VALUES_H

#include "driver/base/list.h"

enum { MAX_VALUES = 10000 };

/* Numbers stay below this in size, so that 15 digits print every whole one exactly. */
#define NUMBER_LIMIT 1e15

/* Whether all of `text` is one number within the limit, such as 12, -0.5, 10_000 or 1e6. */
bool read_number(const char *text, double *number);

/* Adds each distinct value of a comma-separated list of words, numbers and ranges (a..b,
   a..b+step, a..b*factor) to `values`, numbers as C and OCaml read them. Returns NULL, or what is
   wrong. */
const char *read_values(const char *text, struct list *values);

/* The first part of such a list that reads as well as one number with thousands separators, such
   as "32,768"; or NULL. */
const char *grouped_number(const char *text);

/* The whole number in `text`; dies, naming `where` and `what`, unless it is in the range. */
long long require_integer(const char *where, const char *what, const char *text, long long least,
                          long long most);

/* The same for any number above zero. */
double require_positive(const char *where, const char *what, const char *text);

#endif
