#define CAML_INTERNALS
#include "stubs.h"

#include <caml/major_gc.h>
#include <caml/minor_gc.h>
#include <caml/version.h>

/* From 5.5 a cycle begins by sweeping. This asks for marking, as a domain does once it has swept.
 */
STUB(hasten_marking, value unit) {
#if OCAML_VERSION >= 50500
  while (!caml_marking_started()) {
    caml_gc_mark_phase_requested = 1;
    caml_empty_minor_heaps_once();
  }
#endif
  return Val_unit;
}
