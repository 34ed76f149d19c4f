/* What the user asked for, still as text. commands/options.c says what each option means. */
#ifndef DRIVER_PLAN_REQUEST_H
#define DRIVER_PLAN_REQUEST_H

#include "driver/base/list.h"

/* NULL where not given. */
struct request {
  const char *profile, *experiment, *impl, *workload, *with_workload, *ocaml, *set, *external;
  const char *rounds, *most_rounds, *metric, *method, *seed, *timeout, *memory;
  const char *job, *precision, *budget, *hosts, *ssh, *remote;
  const char *run, *results, *plots, *host_name, *dry_run, *resume, *no_report;
  const char *formats, *width, *all, *threshold, *strict;
  const char *build, *input, *check, *ignore, *status, *keep;
  struct list operands;
  struct list program; /* the operands of `try`, once it has made a workload of them */
};

#endif
