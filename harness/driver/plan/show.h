/* A plan in words. */
#ifndef DRIVER_PLAN_SHOW_H
#define DRIVER_PLAN_SHOW_H

#include "driver/plan/plan.h"

/* What --dry-run prints: each case, then the size. */
void show_plan(const struct plan *);

/* "12 cases, 840 samples, 2 builds", for the caller to free. */
char *plan_size(const struct plan *);

#endif
