#include "stubs.h"

/* A cycle begins by marking. */
STUB(hasten_marking, value unit) { return Val_unit; }
