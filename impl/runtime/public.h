/* The part of runtime.h that needs none of OCaml's internals, and so may be compiled into a stub.
 */
#ifndef RBX_PUBLIC_H
#define RBX_PUBLIC_H

#include <stdbool.h>
#include <stddef.h>

#include <caml/mlvalues.h>
#include <caml/version.h>

/* Any thread: false if the lock was released without notice, which only OCaml 5 does. */
static inline bool rbx_lock_may_be_held(void) {
#if OCAML_VERSION_MAJOR >= 5
  return Caml_state_opt != NULL;
#else
  return true;
#endif
}

#endif
