/* What a run records of where and when it was made. */
#ifndef DRIVER_RUN_MACHINE_H
#define DRIVER_RUN_MACHINE_H

#include <jansson.h>

/* An item of "hosts" in meta.json. `name` may be NULL, for the system's own. */
json_t *machine_record(const char *name, const char *ocamlrunparam);

/* The source tree's commit, with "-dirty" if it has changes, or "unknown". */
json_t *source_commit(void);

json_t *time_stamp(void);

#endif
