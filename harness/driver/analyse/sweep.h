/* How the cases of a run hang together, and what they are called. */
#ifndef DRIVER_ANALYSE_SWEEP_H
#define DRIVER_ANALYSE_SWEEP_H

#include "driver/store/run.h"

/* Some cases, along one setting. */
struct sweep {
  const char *setting; /* NULL if there is none */
  bool numeric;        /* the values are numbers, and the cases are in their order */
  const char *name;    /* the group, and the values of the other settings that it sweeps */
  const struct run_case **cases;
  size_t count;
};

struct sweeps {
  struct sweep *items;
  size_t count;
};

/* Each sweep has the cases of one group that differ in one setting alone. Every case is in exactly
 * one; a case that sweeps nothing is alone in its own. */
struct sweeps sweeps_find(const struct run *);

/* The first of the cases for each value of the setting, in order if those are numbers. */
struct sweep sweep_along(struct sweep cases, const char *setting);

/* Like case_setting, but "workload" and "group" count as settings too. */
const char *case_value(const struct run_case *, const char *setting);

/* NAN unless the setting is a number. */
double case_number(const struct run_case *, const char *setting);

/* How many domains a parallel case uses; NAN for any other. */
double case_domains(const struct run *, const struct run_case *);

/* The cores of the host that ran it, or 0. */
double case_cores(const struct run *, const struct run_case *);

/* The label of a case or a group, without a first word that only names the profile. */
const char *short_label(const struct run *, const char *label);

/* Its label, after its workload unless the label tells. The second adds its compiler, if the run
 * has several. */
const char *job_name(const struct run *, const struct run_case *);
const char *case_name(const struct run *, const struct run_case *);

/* "n=9, gc.minor_heap=32768": every setting but `except`, which may be NULL. Never empty. */
const char *case_settings_text(const struct run_case *, const char *except);

#endif
