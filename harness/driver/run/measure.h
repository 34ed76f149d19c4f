/* One process of one workload program, measured. */
#ifndef DRIVER_RUN_MEASURE_H
#define DRIVER_RUN_MEASURE_H

#include "driver/base/list.h"

#include <jansson.h>

struct invocation {
  struct list argv, environment;
  double timeout;
};

/* How to run `program` for a case of the stored plan. */
struct invocation invocation_of(const char *program, const json_t *a_case, const json_t *plan);
void invocation_free(struct invocation *);

/* Returns the members of a sample from "status" on. The pass is "time" (under hyperfine),
   "instructions" (under cachegrind) or "probe" (the program alone, which measures itself). */
json_t *measure(const struct invocation *, const char *pass);

/* The same for a sample that is not ok. Frees `cause`. */
json_t *unmeasured(const char *status, char *cause);

/* If the machine has hardware counters, runs the program once more under `perf stat` and adds its
   counts to the metrics of an ok result. */
void add_hardware_counts(json_t *result, const struct invocation *);

#endif
