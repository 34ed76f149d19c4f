/* The executables of a plan. All are built before anything is measured. */
#ifndef DRIVER_BUILD_PROGRAMS_H
#define DRIVER_BUILD_PROGRAMS_H

#include "driver/build/relink.h"

enum { MAX_BUILDS = 256 };

struct program {
  const char *workload, *strategy;
  int layout;
  bool probed;      /* said only of a project's, which has one variant for all passes */
  const char *path; /* this and the rest once it is built */
  unsigned long long digest;
  const char *identity;
};

/* One compiler, variant and set of parameters. */
struct build {
  const char *ocaml, *variant, *params, *cc, *cflags;
  const char *runtime;       /* the digest of the runtime on the machine that built it */
  struct program **programs; /* not stored */
  size_t program_count;
};

struct programs {
  struct build *builds;
  struct pair *digests; /* "<ocaml> <variant> <params> <workload>/<strategy>" -> hex */
  size_t build_count, digest_count;
  struct map by_key;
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

struct candidates {
  const struct site *site;
  const struct site *other; /* that of its other build, or NULL */
  bool for_header;          /* whether the program makes roots through our header's functions */
  struct list for_runtime;  /* if it makes global roots, the strategies that can replace those */
};

/* The first gives an executable that notes how the program makes roots; the second reads that. */
const char *survey_link(const struct site *);
void survey_read(struct candidates *, const char *executable);

/* Whether the strategy is a candidate, the baseline or the control. */
bool candidates_have(const struct candidates *, const char *strategy);

/* The build that the strategy's program is made of, and in whose folder it runs. */
const struct site *candidates_site(const struct candidates *, const char *strategy);

/* Links the build's programs of one project, and sets their paths. */
void candidates_link(const struct candidates *, const struct build *, const char *workload,
                     const struct scope *);

#endif
