/* The source tree, which the driver knows only through `make describe` and `make programs`. */
#ifndef DRIVER_BUILD_TREE_H
#define DRIVER_BUILD_TREE_H

#include "driver/plan/plan.h"

struct order {
  const char *source; /* of the compiler: a version, a prefix, or "" for the one on PATH */
  const char *variant, *params; /* NULL: lto, none */
  const struct scope *scope;    /* for the code from outside the tree; may be NULL */
  struct list programs;         /* paths under `bin`, such as "workload/strategy" */
};

/* What `make describe` says of a build. */
struct description {
  const char *version, *prefix, *digest; /* as in struct toolchain */
  const char *cc, *cflags, *bin, *build_dir;
  long long least_minor_heap, most_minor_heap; /* words; 0: no limit */
  struct catalogue catalogue;
};

/* Builds the programs, if any, in parallel. Dies if that fails. */
struct description tree_build(struct order);

/* Has the tools of one group of scripts/need installed, or dies. */
void tree_need(const char *group);

/* The tree's commit, with "-dirty" if it has changes, or "unknown". */
const char *tree_commit(void);

#endif
