/* In front of the functions of boxroot.h, whoever implements them. Each has a file, and so a member
 * of the archive, that is linked only if the program calls it: an implementation may lack the rest.
 */
#ifndef PROFILER_BOXROOT_CALLS_H
#define PROFILER_BOXROOT_CALLS_H

#include "profiler/wrap.h"

#include <boxroot.h>

/* An implementation takes the scan hook, if it needs it, in its setup or in its first create. Until
 * then, those calls are made one at a time: if the first function says yes, call the second after
 * the real one. */
bool profiler_may_start(void);
void profiler_start_tried(bool root_exists);

#endif
