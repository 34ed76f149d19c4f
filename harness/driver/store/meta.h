/* meta.json: what a run is, where and how it was made, and its plan. */
#ifndef DRIVER_STORE_META_H
#define DRIVER_STORE_META_H

#include "driver/build/programs.h"

/* The version of meta.json and samples.jsonl that this release writes. It reads all up to it. */
enum { RESULTS_FORMAT = 1 };

struct host {
  const char *name, *cpu, *kernel, *governor, *clocksource, *ocamlrunparam;
  long long cores;
  double load;
};

/* How an outside strategy did in one scenario of the conformance suite. */
struct scenario {
  const char *ocaml, *strategy, *scenario, *group, *status, *detail;
};

struct meta {
  long long format, seed, jobs;
  const char *name, *title, *created, *command, *profile, *commit;
  struct host *hosts;
  struct build *builds;
  struct scenario *conformance;
  size_t host_count, build_count, conformance_count;
  /* For resuming: the options that began the run, and a digest of each program. */
  struct pair *request, *executables;
  size_t request_count, executable_count;
};

/* Dies, naming the file and the member, if it is malformed or of a newer format. */
void meta_read(const char *directory, struct meta *, struct plan *);
void meta_write(const char *directory, const struct meta *, const struct plan *);

/* Adds the hosts, builds and conformance verdicts of another run that it lacks. */
void meta_merge(struct meta *, const struct meta *other);

/* Each names the first thing that is measured in another way, or gives NULL. */
const char *case_difference(const struct run_case *, const struct run_case *);
const char *plan_difference(const struct plan *, const struct plan *);

#endif
