/* What the system says of this machine and of its processes. */
#ifndef DRIVER_MEASURE_MACHINE_H
#define DRIVER_MEASURE_MACHINE_H

#include "driver/store/meta.h"

/* `name` may be NULL, for the system's own. */
struct host machine_record(const char *name, const char *ocamlrunparam);

/* The bytes that programs could take now, without swapping or passing a container's limit. */
double machine_free_memory(void);

/* What a control group, such as "/a/b" in the tree at `root`, leaves its processes; or INFINITY. */
struct allowance {
  double cores, bytes;
};
struct allowance cgroup_allowance(const char *root, const char *group);

/* The start of a file of /proc or /sys, or "". */
const char *system_text(const char *path);

/* The rest of the first line that starts with `label`, or "unknown". */
const char *fact_in(const char *text, const char *label);
const char *system_fact(const char *path, const char *label);

#endif
