/* How the cases of a run hang together. Strings returned are those of scratch.h. */
#ifndef DRIVER_RESULTS_SWEEP_H
#define DRIVER_RESULTS_SWEEP_H

#include "driver/store/run.h"

/* Cases of one group that differ in one setting alone. Every case is in exactly one sweep; one that
 * sweeps nothing is alone in its own. */
struct sweep {
  const char *setting; /* NULL if nothing is swept */
  bool numeric;        /* the values are numbers, and the cases are in their order */
  const char *name;    /* the group, and the values of the other settings that it sweeps */
  const struct run_case **cases;
  size_t count;
};

struct sweeps {
  struct sweep *items;
  size_t count;
};

struct sweeps sweeps_find(const struct run *);

/* NAN unless the setting is a number. */
double case_number(const struct run_case *, const char *setting);

/* How many domains a parallel case uses; NAN for any other. */
double case_domains(const struct run_case *);

/* The cores of the host that ran it, or 0. */
double case_cores(const struct run *, const struct run_case *);

/* The label of a case or a group, without a first word that only names the profile. */
const char *short_label(const struct run *, const char *label);

/* Its label, after its workload unless the label tells, and its compiler if the run has several. */
const char *case_name(const struct run *, const struct run_case *);

/* "n=9, gc.minor_heap=32768": every setting but `except`, which may be NULL. Never empty. */
const char *case_settings_text(const struct run_case *, const char *except);

/* Whether the case is one of a profile that is smaller than the published sizes. */
bool case_is_reduced(const struct run *, const struct run_case *);

/* The metric by which the case is judged first; NULL if nothing was measured. */
const char *case_headline_metric(const struct run *, const struct run_case *);

/* The first case of this compiler and workload with that figure tag, or NULL. */
const struct run_case *tagged_case(const struct run *, const char *ocaml, const char *tag,
                                   const char *workload);

/* The local-roots cases of one compiler and form, "caller" or "callee", by depth. The caller frees
 * `cases`. */
struct sweep local_roots_sweep(const struct run *, const char *ocaml, const char *form);

#endif
