/* What the system says of this machine and of its processes. */
#ifndef DRIVER_MEASURE_MACHINE_H
#define DRIVER_MEASURE_MACHINE_H

#include "driver/store/meta.h"

/* `name` may be NULL, for the system's own. */
struct host machine_record(const char *name, const char *ocamlrunparam);

/* The bytes that programs could take now, without swapping or passing a container's limit. */
double machine_free_memory(void);

/* In a file of /proc or /sys, the rest of the first line that starts with `label`; or "unknown". */
const char *system_fact(const char *path, const char *label);

#endif
