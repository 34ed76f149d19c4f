/* How a workload's process ends: what it prints, and its exit status. */
#ifndef PROBE_OUTCOME_H
#define PROBE_OUTCOME_H

#include <stdint.h>

#define OUTCOME_FORMATTED _Noreturn __attribute__((format(printf, 1, 2)))

/* From now on the outcome is one line of JSON. */
void outcome_use_json(void);

/* A metric that is known without measuring, which every variant therefore reports. */
void outcome_add_fact(const char *name, const char *unit, double amount);

void outcome_succeed(uint64_t checksum, int64_t operations);

/* These end the process at once, from any thread, since the heap may be corrupt. */
OUTCOME_FORMATTED void outcome_fail(const char *format, ...);   /* status 1 */
OUTCOME_FORMATTED void outcome_refuse(const char *format, ...); /* status 2: bad usage */
_Noreturn void outcome_skip(const char *reason);                /* status 77 */

#endif
