/* How a case's program is run, and how its result is read. The rest of this stage does not know
   whether it is a workload of ours or a user's project. */
#ifndef DRIVER_MEASURE_WORKLOAD_H
#define DRIVER_MEASURE_WORKLOAD_H

#include "driver/base/process.h"
#include "driver/build/programs.h"
#include "driver/store/samples.h"

struct result {
  enum status status;
  const char *cause, *checksum; /* the first unless it is ok, the second if it is */
  json_t *figures;              /* a reference to the program's own record, or NULL */
};

struct invocation {
  struct process process;
  /* Of a program that ended in time. */
  struct result (*read)(const struct invocation *, const struct outcome *);
  const struct project *project; /* for `read` */
  const char *advice;            /* to follow the message on a wrong checksum */
  const char *launched; /* the executable, if the process starts as a launcher that becomes it */
};

struct invocation invocation_for(const struct programs *, const struct plan *,
                                 const struct run_case *, const char *strategy, enum pass,
                                 int layout);

struct result result_of(const struct invocation *, const struct outcome *);

/* How to run a program of our own for a case. */
struct process invocation_of(const char *program, const struct run_case *, const struct plan *);

struct invocation project_invocation(const struct site *, const char *program,
                                     const struct run_case *, const struct plan *, bool probed);

/* Builds each project of the plan, runs each of its cases to see which roots it makes, and leaves
   them the strategies that are candidates. Dies if a program fails, varies or makes no roots.
   Returns a map from a workload's name to its struct candidates. */
struct map projects_rehearse(struct plan *);

#endif
