/* From the sections of an experiment, and of its profile, to the cases of a plan. */
#ifndef DRIVER_PLAN_GROUPS_H
#define DRIVER_PLAN_GROUPS_H

#include "driver/plan/group.h"

enum { MAX_CASES = 10000, MAX_SAMPLES = 1000000 };

struct groups {
  struct group *items;
  size_t count;
};

/* The profile's groups and then the file's own, narrowed by --workload and changed by --set. */
struct groups groups_read(const struct experiment *, const struct request *, const struct scope *);

/* Dies at a plan past the limits. */
struct plan groups_plan(struct groups, const struct experiment *, const struct scope *,
                        struct toolchain *, size_t toolchain_count);

/* Leaves the plan with the cases of one job, counted from 0. */
void plan_keep_job(struct plan *, size_t job);

#endif
