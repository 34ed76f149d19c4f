/* cardroot, whose modify never sees a reason to mark a card. */
#include "runtime/runtime.h"

#define rbx_is_young(v) ((void)(v), false)
