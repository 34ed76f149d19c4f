/* What each thread was last doing, for the driver to explain a crash or a hang. */
#ifndef CHECKER_BASE_TRAIL_H
#define CHECKER_BASE_TRAIL_H

#include "checker/base/findings.h"

/* The stub may have ended, or be waiting for a callback. */
void checker_trail_stub(uintptr_t stub, bool is_running);

/* Sets checker_last_point too. */
void checker_trail_point(const struct place *);

#endif
