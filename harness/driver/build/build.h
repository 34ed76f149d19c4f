/* Finds the compilers, and has Make build the programs of a plan. */
#ifndef DRIVER_BUILD_BUILD_H
#define DRIVER_BUILD_BUILD_H

#include "driver/plan/plan.h"

/* tree.c: the source tree, which the driver knows only through `make describe` and `make programs`.
 */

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

/* The scope's outside strategies, as the word EXTERNAL=... for Make. */
const char *tree_externals(const struct scope *, const char *source);

/* Has the tools of one group of scripts/need installed, or dies. */
void tree_need(const char *group);

/* The tree's commit, with "-dirty" if it has changes, or "unknown". */
const char *tree_commit(void);

/* toolchains.c: finds the compilers that an experiment asks for. */

struct toolchains {
  struct toolchain *items;
  struct description *descriptions; /* one for each */
  size_t count;
};

/* Dies if two requests give one compiler, or one label. */
struct toolchains toolchains_find(const struct experiment *);

/* The value of --ocaml that finds the plan's compilers again, from any folder. */
const char *toolchains_text(const struct plan *);

/* settings.c: only a workload knows its options, and only a runtime its limits, so both are asked.
 */

/* Dies, with the file and line, at a setting that a workload refuses or a runtime would replace.
   It builds one program of each workload. */
void validate_settings(struct groups, const struct scope *, struct toolchains);

/* programs.c: the executables of a plan. All are built before anything is measured. */

enum { MAX_BUILDS = 256 };

struct program {
  const char *workload, *strategy;
  int layout;
  const struct run_case *of; /* the first case that has it */
  const char *path;          /* this and the rest once it is built */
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
};

/* The builds that the plan needs. Dies past the limit. */
struct programs programs_plan(const struct plan *);

/* Makes them, each with one parallel make. */
void programs_build(struct programs *, const struct plan *, const struct scope *);

/* The program of a strategy in a case. Only a timed one has layouts other than 0. Dies if it has
   changed since it was built. */
const char *program_path(const struct programs *, const struct run_case *, const char *strategy,
                         enum pass, int layout);

#endif
