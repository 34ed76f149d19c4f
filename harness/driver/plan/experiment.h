/* An experiment file with the user's options laid over it. */
#ifndef DRIVER_PLAN_EXPERIMENT_H
#define DRIVER_PLAN_EXPERIMENT_H

#include "driver/plan/group.h"
#include "driver/plan/request.h"

struct experiment {
  const char *path;
  const char *name; /* the file's, without folder or extension */
  const char *title, *metric;
  const char *profile; /* "" if it takes no cases from the workloads' own files */
  int rounds;
  long long seed;
  double timeout;        /* seconds */
  struct list compilers; /* as asked for; "" is the one on PATH */
  struct sections own_groups;
};

/* Both die at a fault, with its file and line. */
struct experiment experiment_read(const struct request *);

/* The profile's groups and then the file's own, narrowed by --workload and changed by --set. */
struct group *experiment_groups(const struct experiment *, const struct request *,
                                const struct scope *, size_t *count);

#endif
