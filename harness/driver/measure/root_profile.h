/* One run of a project's program with the profiler or the checker linked in, and what that found.
 */
#ifndef DRIVER_MEASURE_ROOT_PROFILE_H
#define DRIVER_MEASURE_ROOT_PROFILE_H

#include "driver/base/map.h"
#include "driver/build/relink.h"
#include "profiler/journal.h"

struct root_profile {
  const struct journal *journal;
  struct journal_site *sites; /* of all processes; by roots made, most first; not the runtime's */
  size_t site_count, chain_count; /* the entries with callers follow, in the same order */
  const char *ending;             /* how the run ended, unless as it should */
  bool was_stopped;               /* by the user or the time limit */
  struct map sources;
};

/* `tool` is "profiler" or "checker". The request's --ocaml, --timeout and --ignore-site count. */
struct root_profile root_profile_measure(const struct request *, const char *command,
                                         const char *tool);

/* For an address in the journal: "function file:line", or the function alone if it has no lines,
   and then the same for each function into which it was inlined. */
struct list source_of(const struct root_profile *, uint64_t address);

bool is_ignored(const struct root_profile *, uint64_t address);

/* Nanoseconds, of the activities from `first` to `last`; and of the run without the profiler. */
double time_in(const struct root_profile *, enum time_use first, enum time_use last);
double unprofiled_time(const struct root_profile *);

#endif
