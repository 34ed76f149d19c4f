/* A run is completed only by what would have completed it had it not stopped. */
#ifndef DRIVER_RUN_RESUME_H
#define DRIVER_RUN_RESUME_H

#include "driver/run/store.h"

/* Opens the stored run, and fills the request in with the options that began it. */
void resume_open(struct store *, struct request *);

/* Each dies, saying what differs, unless the stored run has the same. */
void require_same_plan(const struct store *, const json_t *plan);
void require_same_executables(const struct store *, const json_t *digests);
void require_same_machine(const struct store *, const json_t *host);

#endif
