/* A group is one section of an experiment, checked: a workload, its strategies, and the values of
   each setting. Its cases are all the combinations of those values. */
#ifndef DRIVER_PLAN_GROUP_H
#define DRIVER_PLAN_GROUP_H

#include "driver/plan/sections.h"
#include "driver/plan/tree.h"

enum { MAX_ROUNDS = 1000 };

#define PROFILES "smoke", "default", "paper"

/* The baseline's program, run a second time under this name. */
#define CONTROL "control"

/* What a group is checked against and narrowed by. */
struct scope {
  struct catalogue catalogue;
  struct list runnable;  /* every name that has programs: baselines and all kinds of strategies */
  struct list externals; /* they join every group */
  struct list chosen;    /* from --impl */
};

struct setting {
  const char *key; /* "depth", "gc.minor_heap", "build.POOL_LOG_SIZE" */
  const char *where;
  struct list values;
};

struct group {
  const char *name, *where, *workload, *title, *baseline;
  struct list strategies; /* the baseline first; empty if --impl leaves nothing to compare */
  struct list figures;
  bool timed, probed, counters;
  int probe_rounds;
  struct setting *settings;
  size_t setting_count;
};

/* Dies at a fault, with its file and line. Workload options are checked later, by the workload. */
struct group group_read(const struct section *, const struct scope *);

/* Adds the keys, other than workload options, that a group may have. */
void group_keys(struct list *keys, const struct catalogue *);

double group_case_count(const struct group *);

/* The case of that index, as meta.json stores it, but for its compiler and rounds. */
json_t *group_case(const struct group *, size_t index, const char *metric);

bool is_workload_option(const char *key);

/* The letter of OCAMLRUNPARAM that a key such as "gc.minor_heap" sets, or NULL. */
const char *gc_letter(const char *key);

/* The names in a list that commas or blanks separate. Dies unless each is among `choices`. */
struct list known_names(const char *where, const char *kind, const char *text,
                        const struct list *choices);

#endif
