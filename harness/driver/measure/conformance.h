/* Outside strategies meet the conformance suite before anything is timed. */
#ifndef DRIVER_MEASURE_CONFORMANCE_H
#define DRIVER_MEASURE_CONFORMANCE_H

#include "driver/store/meta.h"

/* Adds a verdict for each compiler, outside strategy and scenario. Unless `whole`, it runs only the
   scenario that decides whether a strategy is timed. */
void conformance_run(struct meta *, const struct plan *, const struct scope *, bool whole);

/* Why the strategy must not be timed; NULL if it may be. */
const char *conformance_objection(const struct meta *, const char *ocaml, const char *strategy);

#endif
