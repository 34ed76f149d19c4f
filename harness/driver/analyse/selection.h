/* How a claim, a figure or any other part of a study says which cases it is about. */
#ifndef DRIVER_ANALYSE_SELECTION_H
#define DRIVER_ANALYSE_SELECTION_H

#include "driver/analyse/sweep.h"

/* "size >= 10". Neither side of an inequality such as "a / b < 2" has blanks at its ends. */
struct condition {
  const char *left, *relation, *right;
};

struct conditions {
  struct condition *items;
  size_t count;
};

/* Reads a list of them, or gives none for NULL. Dies, with the example, at one that is malformed.
 */
struct conditions conditions_read(const struct entry *, const char *example);

/* The first that the case does not meet, or NULL. A setting that the case does not have meets
 * "!=", and the other relations only if `defaults_meet`. */
const struct condition *first_unmet(struct conditions, const struct run_case *, bool defaults_meet);

/* What is empty selects all. */
struct selection {
  struct list workloads, groups;
  const char *tag;
  const char *compiler; /* a version, of which the major number must match */
  const char *where_text;
  struct conditions where;
  const char *greatest; /* a setting: only the cases with its greatest value */
};

/* For the shape of a record that has the member `cases`. */
#define SELECTION_FIELDS                                                                           \
  FIELD_AS("workload", WORDS, cases.workloads), FIELD_AS("group", WORDS, cases.groups),            \
      FIELD_AS("figure", TEXT, cases.tag), FIELD_AS("compiler", TEXT, cases.compiler),             \
      FIELD_AS("where", TEXT, cases.where_text), FIELD_AS("greatest", TEXT, cases.greatest)

/* This one ignores `greatest`. */
bool selects(const struct selection *, const struct plan *, const struct run_case *);

/* In the order of the selection's workloads, and then of the plan. `ocaml` may be NULL, for all. */
struct sweep select_cases(const struct selection *, const struct plan *, const char *ocaml);

/* The major number of the compiler with this label. */
long major_version(const struct plan *, const char *ocaml);

#endif
