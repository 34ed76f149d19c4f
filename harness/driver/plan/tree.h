/* The source tree, which the driver knows only through `make describe` and `make programs`. */
#ifndef DRIVER_PLAN_TREE_H
#define DRIVER_PLAN_TREE_H

#include "driver/base/list.h"

#include <jansson.h>

/* What can be built. */
struct catalogue {
  struct list workloads, strategies, test_strategies, baselines, parameters;
};

/* Builds `programs` ("workload/strategy") in parallel, or nothing if it is NULL. Returns what
   `make describe` says of the build, as an object of strings. `ocaml` is a version, or "" for the
   compiler on PATH; `externals` is "name=path ...". */
json_t *tree_build(const char *ocaml, const char *variant, const char *params,
                   const char *externals, const struct list *programs);

/* $OCAML, as for make; "" if it is not set. */
const char *default_compiler(void);

struct catalogue catalogue_of(const json_t *description);

/* Has the tools of one group of scripts/need installed, or dies. */
void tree_need(const char *group);

/* The names of the files in harness/experiments/, without ".ini", and the path of one. */
struct list shipped_experiments(void);
char *shipped_experiment_path(const char *name);

#endif
