/* The executables of a plan. All are built before anything is measured. */
#ifndef DRIVER_RUN_PROGRAMS_H
#define DRIVER_RUN_PROGRAMS_H

#include "driver/plan/plan.h"

struct programs {
  json_t *builds;  /* "builds" of meta.json */
  json_t *digests; /* "executables" of meta.json: "<ocaml> <variant> <params> <program>" -> hex */
  json_t *files;   /* the same keys -> {"path", "modified"} */
};

/* One parallel make for each compiler, variant and set of parameters. */
struct programs programs_build(const struct plan *);

/* The program of a strategy in a case. Dies if it has changed since it was built. */
const char *program_path(const struct programs *, const json_t *a_case, const char *strategy,
                         bool probed);

#endif
