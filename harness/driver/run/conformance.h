/* Outside strategies meet the conformance suite before anything is timed. */
#ifndef DRIVER_RUN_CONFORMANCE_H
#define DRIVER_RUN_CONFORMANCE_H

#include "driver/plan/plan.h"

/* "conformance" of meta.json: a verdict for each compiler, outside strategy and scenario. */
json_t *conformance_run(const struct plan *);

/* Why the strategy must not be timed, for the caller to free; NULL if it may be. */
char *conformance_objection(const json_t *verdicts, const char *ocaml, const char *strategy);

#endif
