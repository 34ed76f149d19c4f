/* A plan is all that decides what a run measures. meta.json stores it. */
#ifndef DRIVER_PLAN_PLAN_H
#define DRIVER_PLAN_PLAN_H

#include "driver/base/map.h"
#include "driver/plan/case.h"
#include "driver/plan/descriptions.h"

/* How the programs of a timed round share the machine. The last has each case get one of the
   others. */
enum method { METHOD_SEQUENTIAL, METHOD_INTERLEAVED, METHOD_AUTO, METHOD_COUNT };
extern const char *const method_names[METHOD_COUNT + 1]; /* up to NULL */

/* A compiler. In a run from before these were stored, the first three are the version. */
struct toolchain {
  const char *label, *version;
  const char *source; /* what scripts/with-ocaml finds it by: its version, or a prefix */
  const char *prefix; /* its standard library */
  const char *digest; /* of its runtime and headers */
};

struct plan {
  enum pass metric;
  enum method method;
  long long rounds, seed, timeout_ms;
  long long layouts; /* how many ways each timed program is linked; 0 in a first-release run */
  const char *ocamlrunparam;

  /* In a plan just made, all cases of the first compiler come first, then the same for the next. */
  struct run_case *cases;
  struct toolchain *toolchains;
  size_t case_count, toolchain_count;
  /* Whether cases that differ in their compiler alone ran in the same rounds. */
  bool shared_rounds;

  struct workload *workloads;
  struct strategy *strategies;
  size_t workload_count, strategy_count;

  /* For the analysis: the experiment's [claim ...] and [figure ...] sections, and its `study`. */
  struct sections claims;
  const char *study;

  struct map index; /* a case's identity -> the case */
};

/* Call it once the cases are final. Returns a case that is there twice, or NULL. */
const struct run_case *plan_index(struct plan *);

/* Each gives NULL if the plan has none. */
struct run_case *plan_case(const struct plan *, const char *ocaml, const char *workload,
                           const char *label);
const struct toolchain *plan_toolchain(const struct plan *, const char *label);
const struct workload *plan_workload(const struct plan *, const char *name);
const struct strategy *plan_strategy(const struct plan *, const char *name);

/* Adds from the source tree each description that its cases need and it lacks. */
void plan_describe(struct plan *);

/* A job is a case on all the compilers. In a plan just made, job `j` is the cases j, j + count...
 */
size_t plan_job_count(const struct plan *);

#endif
