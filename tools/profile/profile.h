/* `rootbench profile`: what roots cost a user's program, and what to do about it. */
#ifndef TOOLS_PROFILE_PROFILE_H
#define TOOLS_PROFILE_PROFILE_H

#include "run/run.h"

/* ---- advice.c: rules of thumb ---- */

/* Nanoseconds, of the activities from `first` to `last`; and of the run without the profiler. */
double time_in(const struct totals *, enum time_use first, enum time_use last);
double unprofiled_time(const struct totals *);

struct step {
  const char *text;
  const struct call_site **sites; /* those that it is about, if not about all */
  size_t site_count;
};

/* One step at least; the one that takes the least work comes first. */
struct advice {
  struct step *steps;
  size_t count;
};

struct advice advise(const struct totals *);

/* ---- report.c ---- */

/* One screen, unless `all` asks for every call site. */
void print_profile(const struct totals *, struct advice, bool all);

/* ---- record.c: --record ---- */

/* A trace is of one process: the one that made most roots. */
struct busiest_process {
  struct journal_recording recording;
  int64_t nanoseconds, root_nanoseconds; /* of processor time, without the profiler's */
};

/* Dies unless a new file can be made there. */
void recording_require_free(const char *path);

/* A journal_visit, for a struct busiest_process that starts as zeros. */
void recording_consider(const struct journal *, void *busiest_so_far);

/* Dies if the trace would not be whole. */
void recording_save(const struct busiest_process *, const struct tool_run *, const struct totals *,
                    const char *path);

/* ---- command.c ---- */

int profile_command(const struct request *);

#endif
