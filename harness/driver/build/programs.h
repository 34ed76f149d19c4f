/* The executables of a plan. All are built before anything is measured. */
#ifndef DRIVER_BUILD_PROGRAMS_H
#define DRIVER_BUILD_PROGRAMS_H

#include "driver/build/candidates.h"

enum { MAX_BUILDS = 256 };

/* One compiler, variant and set of parameters. */
struct build {
  const char *ocaml, *variant, *params, *cc, *cflags;
  const char *runtime;  /* the digest of the runtime on the machine that built it */
  struct list programs; /* paths under its folder bin/; not stored */
};

struct programs {
  struct build *builds;
  struct pair *digests; /* "<ocaml> <variant> <params> <workload>/<strategy>" -> hex */
  size_t build_count, digest_count;
  struct map files;
  struct map projects; /* a workload's name -> its struct candidates, if it is a project */
};

/* The builds that the plan needs. Dies past the limit. */
struct programs programs_plan(const struct plan *, struct map projects);

/* Makes them, each with one parallel make. */
void programs_build(struct programs *, const struct plan *, const struct scope *);

/* The program of a strategy in a case. Only a timed one has layouts other than 0. Dies if it has
   changed since it was built. */
const char *program_path(const struct programs *, const struct run_case *, const char *strategy,
                         enum pass, int layout);

#endif
