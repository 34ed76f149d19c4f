/* A group is one section of an experiment, checked: a workload, its strategies, and the values of
   each setting. Its cases are all the combinations of those values. */
#ifndef DRIVER_PLAN_GROUP_H
#define DRIVER_PLAN_GROUP_H

#include "driver/plan/scope.h"

struct axis {
  const char *key, *where;
  struct list values;
};

struct group {
  const char *where;
  /* What its cases have in common. It has no strategies if --impl leaves nothing to compare. */
  struct run_case common;
  struct axis *axes; /* one for each setting */
  size_t axis_count;
};

/* Dies at a fault, with its file and line. Workload options are checked later, by the workload. */
struct group group_read(const struct section *, const struct experiment *, const struct scope *);

/* The keys, other than workload options, that a group may have. */
struct list group_keys(const struct catalogue *);

double group_case_count(const struct group *);

/* The case of that index, but for its compiler. */
struct run_case group_case(const struct group *, size_t index);

#endif
