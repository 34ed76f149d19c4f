/* References that outlast a collection, for scenarios/marking_crowds.ml. OCaml holds one with its
 * low bit set. */
#include "stubs.h"

STUB(reference, value handle) { return (value)boxroot_get_ref(to_handle(handle)) | 1; }
STUB(dereference, value reference) { return *(const value *)(reference - 1); }
