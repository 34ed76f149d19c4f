/* The profiler is linked into a program, in front of the functions that make and scan roots. When
 * the process exits, it writes <pid>.json in the folder $ROOTBENCH_PROFILE, for the driver to read.
 */
#ifndef PROFILER_SESSION_H
#define PROFILER_SESSION_H

#include <stdbool.h>

/* False without that variable, and in the child of a fork. */
extern bool profiler_is_on;

/* Whether the program links libboxroot_dropin.a, which scans global roots from the scan hook. */
bool profiler_has_dropin(void);

_Noreturn void profiler_give_up(const char *reason);

#endif
