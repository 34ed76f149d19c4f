/* cardroot, which does not expect the marker to replace a forced lazy value in a mirror. */
#include "runtime/heap_array.h"

#define rbx_marker_may_replace(v) ((void)(v), false)
