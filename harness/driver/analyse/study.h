/* What a study says: the files of harness/studies/, and the claims and figures of the experiment.
   docs/reference.md gives the meaning of each key. */
#ifndef DRIVER_ANALYSE_STUDY_H
#define DRIVER_ANALYSE_STUDY_H

#include "driver/store/store.h"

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
  const char *where_text, *prefer_text;
  struct conditions where;
  struct conditions prefer; /* of a workload that has cases which meet these, only those */
  const char *greatest;     /* a setting: only the cases with its greatest value */
};

/* Every kind of section starts alike. `source` is the study's name, or "" for the experiment. */
#define STUDY_CLAUSE                                                                               \
  const char *name, *source;                                                                       \
  const struct section *section;                                                                   \
  struct selection cases

struct clause {
  STUDY_CLAUSE;
};

/* "a / b < 1.5". A compiler is "" for that of the case. */
struct test {
  struct side {
    const char *strategy, *ocaml;
  } over, under;
  bool below;
  double bound;
};

struct claim {
  STUDY_CLAUSE;
  const char *words, *metric, *test_text, *command;
  double published; /* 0: as the study's tables give it */
  struct test *tests;
  size_t test_count;
};

/* What cases need, for a study's claims to be judged on them. */
struct size {
  STUDY_CLAUSE;
  struct list claims; /* empty: all */
  const char *needs_text, *command;
  struct conditions needs;
};

/* Other people's measurements: a row for each strategy, a column for each value of a setting. */
struct published {
  STUDY_CLAUSE;
  const char *title, *about, *along, *metric;
  struct list columns, values; /* each row of values starts with its strategy */
};

struct figure_plan {
  STUDY_CLAUSE;
  const char *heading, *title, *about, *kind, *along, *label, *relative_to;
  const char *x_metric; /* of a tradeoff */
  struct list metrics, strategies;
  bool only_these;
  double limit;
  const char *dashed, *dashed_text, *dashed_label; /* a second curve of one strategy */
  struct conditions dashed_where;
};

struct question {
  STUDY_CLAUSE;
  const char *words, *about, *metric, *needs_text;
  const char *rival, *rival_label; /* a baseline that takes part */
  double margin;                   /* the share by which another must beat that one */
  const char *at_equal, *along;    /* a metric that is made equal, by sweeping a setting */
  struct conditions needs;
  const char *command; /* that would answer it */
  struct list among, except;
};

/* What is said of a cell in which a metric passes a level. */
struct caution {
  STUDY_CLAUSE;
  const char *words, *metric;
  double above;
};

/* Words of a [study], a [term] or a [caveat]. */
struct remark {
  STUDY_CLAUSE;
  const char *title, *words;
  struct list same; /* strategies between which a test is no evidence; a caveat without them says
                       why its cases have no published numbers */
};

struct study {
  struct clause *clauses; /* the start of each of the others */
  struct claim *claims;
  struct size *sizes;
  struct published *published;
  struct figure_plan *figures;
  struct question *questions;
  struct caution *cautions;
  struct remark *credits, *terms, *caveats;
  size_t clause_count, claim_count, size_count, published_count, figure_count, question_count,
      caution_count, credit_count, term_count, caveat_count;
};

/* Dies, with the file and the line, at a fault in any section. */
struct study study_read(const struct plan *);

/* Dies at a name that matches nothing. `groups` are the experiment's; NULL leaves out the sections
 * of the experiment, which nobody can correct in a stored run. */
void study_validate(const struct study *, const struct plan *, const struct sections *groups);

/* NULL if the study of that name has no [study] section. */
const struct remark *study_credit(const struct study *, const char *source);

/* The caveat on a test in the case, or for a NULL test why it has no published numbers; or "". */
const char *study_caveat(const struct study *, const struct plan *, const struct run_case *,
                         const struct test *);

/* The table that has the case, on the compiler with the same major version; or NULL. */
const struct published *published_table(const struct study *, const struct plan *,
                                        const struct run_case *);

/* The number in that column, or in the case's. NAN if the table, which may be NULL, has none. */
double published_at(const struct published *, size_t column, const char *strategy);
double published_value(const struct published *, const struct run_case *, const char *strategy);

#endif
