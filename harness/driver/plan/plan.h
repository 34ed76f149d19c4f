/* From a request to the cases that it stands for. Planning happens once in a process, and what it
   allocates lasts until the driver exits. */
#ifndef DRIVER_PLAN_PLAN_H
#define DRIVER_PLAN_PLAN_H

#include "driver/plan/experiment.h"

enum { MAX_CASES = 10000, MAX_SAMPLES = 1000000, MAX_BUILDS = 256 };

struct plan {
  struct experiment experiment;
  struct list compilers; /* their exact versions */
  struct list outsiders; /* the names of the outside strategies */
  const char *externals; /* "name=path ...", with absolute paths; a name may repeat */
  json_t *stored;        /* the "plan" of meta.json: all that decides what is measured */
  json_t *cases;         /* its array of cases */
  double precision;      /* 0: no rounds are added */
  double budget;         /* seconds */
  size_t job_count;      /* of the whole plan, even if --job keeps one */
  /* False for a job that is not its compiler's first: of the conformance scenarios it runs only
     the one that decides whether an outside strategy is timed. */
  bool whole_conformance;
};

/* Dies at any fault in the request or its files, and at a plan past the limits. */
struct plan plan_make(const struct request *);

/* The same request, with paths that do not depend on the current folder. */
struct request request_from_anywhere(const struct request *, const struct plan *);

/* How many processes a case takes, if none fails. */
size_t case_sample_count(const json_t *a_case);

/* "5.3.0 local_roots caller depth=10", for the caller to free. Takes a sample too. */
char *case_identity(const json_t *a_case);

/* Each build that the cases need: {"ocaml", "variant", "params", "programs": {name: true}}. */
json_t *plan_builds(const json_t *cases);

#endif
