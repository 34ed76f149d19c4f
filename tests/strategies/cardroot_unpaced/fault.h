/* cardroot, which does not speed up the major GC for its mirrors. */
#include "runtime/pacing.h"

#define rbx_pace_cycle_for(words) ((void)(words))
