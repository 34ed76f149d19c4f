/* The workloads and strategies that a request can name: the source tree's, and the user's own. */
#ifndef DRIVER_PLAN_SCOPE_H
#define DRIVER_PLAN_SCOPE_H

#include "driver/plan/experiment.h"

/* What the source tree can build. */
struct catalogue {
  struct list workloads, strategies, test_strategies, parameters;
  struct list baselines; /* the first is that of a group whose workload chooses none */
};

struct scope {
  struct catalogue catalogue;
  struct list runnable;  /* every name that has programs: baselines and all kinds of strategies */
  struct list if_listed; /* those that run only in a group that names them */
  struct list outsiders; /* the outside strategies, which join every group */
  struct list externals; /* "name=path" for each of their files; a name may repeat */
  struct list chosen;    /* from --impl */

  struct workload *workloads; /* as catalogue.workloads, to which those from outside are added */
  size_t workload_count;
  struct list wanted;  /* from --workload; empty: all */
  struct list figures; /* the tags of all workloads */
};

/* Where a group of the experiment has a folder as its workload, this puts the name instead. */
struct scope scope_make(const struct request *, struct experiment *, struct catalogue);

/* Dies unless it is known. */
const struct workload *scope_workload(const struct scope *, const char *name, const char *where);

/* Dies unless a workload may have the name, which is its folder's. */
void require_workload_name(const char *where, const char *name);
#define RESERVED_NAMES "conformance", "experiment", "layouts", "probe"

/* Whether Make can have the path in its rules, where most punctuation has a meaning. */
bool suits_make(const char *path);

#endif
