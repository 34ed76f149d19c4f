/* An experiment file with the user's options laid over it. */
#ifndef DRIVER_PLAN_EXPERIMENT_H
#define DRIVER_PLAN_EXPERIMENT_H

#include "driver/plan/plan.h"
#include "driver/plan/request.h"

#define PROFILES "smoke", "default", "full", "paper", "large"

struct experiment {
  const char *path;
  const char *name; /* the file's, without folder or extension */
  const char *title;
  const char *profile; /* "" if it takes no cases from the workloads' own files */
  struct plan plan;    /* what the experiment decides of it: all but compilers and cases */
  int most_rounds;
  bool rounds_are_fixed;  /* by the command line or the metric, so no group has its own number */
  struct pair *compilers; /* a label, or NULL; and a version, a path, or "" for the one on PATH */
  size_t compiler_count;
  struct sections groups;
};

/* Dies at a fault, with its file and line. */
struct experiment experiment_read(const struct request *);

/* Where a path in the experiment's file leads. */
const char *experiment_relative(const struct experiment *, const char *path);

/* The names of the files in harness/experiments/, without ".ini". */
struct list shipped_experiments(void);

#endif
