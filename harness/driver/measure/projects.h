/* A project's program prints no record: it is judged by its exit status and its output. */
#ifndef DRIVER_MEASURE_PROJECTS_H
#define DRIVER_MEASURE_PROJECTS_H

#include "driver/build/candidates.h"

/* As invocation_of. A probed program is told where to report. */
struct process project_invocation(const struct site *, const char *program, const struct run_case *,
                                  const struct plan *, bool probed);

/* A new reference to the record that a workload of ours would have printed. */
json_t *project_record(const struct site *, const struct outcome *);

/* Whether the program ended as one does that has done its work. */
bool project_succeeded(const struct project *, const struct outcome *);

/* Builds each project of the plan, runs each of its cases to see which roots it makes, and leaves
   them the strategies that are candidates. Dies if a program fails, varies or makes no roots.
   Returns a map from a workload's name to its struct candidates. */
struct map projects_rehearse(struct plan *);

#endif
