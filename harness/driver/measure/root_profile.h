/* One run of a project's program with harness/profiler linked in, and what that found. */
#ifndef DRIVER_MEASURE_ROOT_PROFILE_H
#define DRIVER_MEASURE_ROOT_PROFILE_H

#include "driver/build/relink.h"

/* A global root is one of the runtime's, and a plain one is read by every minor collection. The
   other roots are handles. A lifetime is a number of minor collections. */
struct call_site {
  const char *address, *kind;
  const char *function, *line; /* "" if unknown; the line is "file:number" */
  const char *symbol;          /* the function, or the one into which it was inlined */
  bool is_global, is_plain, assigned;
  long long made, peak, left, lifetimes, longest_lifetime;
};

/* Nanoseconds of processor time. */
struct root_times {
  double calls, minor_scans, major_scans;
};

struct root_profile {
  struct call_site *sites; /* by roots made, most first; without the runtime's own */
  size_t site_count, processes;
  long long minor_collections, major_cycles;
  bool is_redirected;    /* the global-root functions are not the runtime's */
  bool may_hide_handles; /* their calls, if there are any, were out of the linker's reach */
  struct root_times globals, handles;
  double elsewhere, profiler, clock_cost; /* the last is part of the profiler's time */
};

/* If the program starts itself again, this is the process that made most roots. Dies if the run
   fails. A timeout of 0 is none. */
struct root_profile root_profile_measure(const struct site *, double timeout);

double root_time(struct root_times);

/* The time that the run would have taken without the profiler. */
double unprofiled_time(const struct root_profile *);

#endif
