/* The candidates of a project are the strategies that can take the place of its roots. */
#ifndef DRIVER_BUILD_CANDIDATES_H
#define DRIVER_BUILD_CANDIDATES_H

#include "driver/build/relink.h"
#include "driver/plan/plan.h"

struct candidates {
  const struct site *site;
  const struct site *other; /* that of its other build, or NULL */
  bool for_header;          /* whether the program makes roots through our header's functions */
  struct list for_runtime;  /* if it makes global roots, the strategies that can replace those */
};

/* The executable that notes how the program makes roots, in the file $ROOTBENCH_REPORT. */
const char *survey_link(const struct site *);

/* Reads those notes. */
struct candidates survey_read(const struct site *, const char *executable, const char *report);

/* Whether the strategy is a candidate, the baseline or the control. */
bool candidates_have(const struct candidates *, const char *strategy);

/* The build that the strategy's program is made of, and in whose folder it runs. */
const struct site *candidates_site(const struct candidates *, const char *strategy);

struct wanted_program {
  const char *strategy;
  int layout;
  bool probed;
  const char *path; /* set by candidates_link */
};

void candidates_link(const struct candidates *, const char *params, struct wanted_program *,
                     size_t count);

#endif
