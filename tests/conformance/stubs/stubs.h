/* No stub raises: TSan cannot follow an OCaml exception through instrumented C. */
#ifndef CONFORMANCE_STUBS_H
#define CONFORMANCE_STUBS_H

#include <boxroot.h>
#include <caml/alloc.h>
#include <caml/memory.h>

/* OCaml passes () to a function that takes nothing. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* Starts the definition of a function that only OCaml calls. */
#define STUB(name, ...)                                                                            \
  value suite_##name(__VA_ARGS__);                                                                 \
  value suite_##name(__VA_ARGS__)

/* For functions that touch the OCaml heap, whose accesses the collector orders unseen by TSan.
 */
#define UNSEEN_BY_TSAN __attribute__((no_sanitize("thread")))

/* OCaml holds a handle as an integer, by setting its low bit. NULL is 0. */
static inline value of_handle(boxroot root) { return (value)root | 1; }
static inline boxroot to_handle(value handle) { return (boxroot)(handle & ~(value)1); }

#endif
