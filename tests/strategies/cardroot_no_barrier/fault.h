/* cardroot, without its deletion barrier. */
#include "runtime/marker.h"

#define rbx_shade(v) ((void)(v))
