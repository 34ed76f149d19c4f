/* Only a workload knows its options, and only a runtime its limits, so both are asked. */
#ifndef DRIVER_BUILD_SETTINGS_H
#define DRIVER_BUILD_SETTINGS_H

#include "driver/build/toolchains.h"
#include "driver/plan/plan.h"

/* Dies, with the file and line, at a setting that a workload refuses or a runtime would replace.
   It builds one program of each workload. */
void check_settings(struct groups, const struct scope *, struct toolchains);

#endif
