/* A pointer that threads share. OCaml 5 needs C11's atomics of every compiler, but OCaml 4 is also
 * built by versions of Microsoft's that have none. */
#ifndef RBX_SHARED_POINTER_H
#define RBX_SHARED_POINTER_H

#include <stdbool.h>

#include <caml/version.h>

#if defined(_MSC_VER) && OCAML_VERSION_MAJOR < 5
#include <intrin.h>

typedef void *volatile shared_pointer;

static inline bool replace_if(shared_pointer *place, void *expected, void *desired) {
  return _InterlockedCompareExchangePointer(place, desired, expected) == expected;
}
#else
#include <stdatomic.h>

typedef void *_Atomic shared_pointer;

static inline bool replace_if(shared_pointer *place, void *expected, void *desired) {
  return atomic_compare_exchange_strong(place, &expected, desired);
}
#endif

#endif
