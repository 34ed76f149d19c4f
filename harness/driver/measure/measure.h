/* Runs workload programs under the tool of a pass, and reads what both report. */
#ifndef DRIVER_MEASURE_MEASURE_H
#define DRIVER_MEASURE_MEASURE_H

#include "driver/build/relink.h"
#include "driver/store/samples.h"

/* How to run `program` for a case. */
struct process invocation_of(const char *program, const struct run_case *, const struct plan *);

/* One run of one program. A result is a new reference to the members of a sample from "status" on.
 */
struct trial {
  struct process invocation;
  const struct site *site;      /* NULL unless the program is a project's */
  double expected, stop_factor; /* as in struct runner */
  size_t rival;

  json_t *result;
  double seconds;     /* that it had the machine */
  enum method method; /* that it got */
};

/* Time is measured by hyperfine and instructions by cachegrind. A probed program measures itself.
 */
void measure_alone(struct trial *, enum pass);

/* Times them in turns, by the clock of the samples that their round has already, if it has any.
   Returns false, with no results, if they took more bytes than `memory`. */
bool measure_in_turns(struct trial *, size_t count, double memory, enum clock earlier);

/* The result of a sample that is not ok. */
json_t *unmeasured(const char *status, const char *cause);

/* If the machine has hardware counters, runs the program once more under `perf stat` and adds its
   counts to the metrics of an ok result. */
void add_hardware_counts(struct trial *);

#endif
