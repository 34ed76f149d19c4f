/* A workload alone knows its options, so the driver builds one of its programs and asks. */
#ifndef DRIVER_PLAN_OPTIONS_H
#define DRIVER_PLAN_OPTIONS_H

#include "driver/plan/group.h"

/* Dies, with the file and line, at an option or a value that its workload refuses. */
void check_workload_options(const struct group *, size_t count, const struct catalogue *,
                            const char *ocaml, const char *externals);

#endif
