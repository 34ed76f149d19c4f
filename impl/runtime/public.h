/* The part of runtime.h that needs none of OCaml's internals, and so may be compiled into a stub.
 */
#ifndef RBX_PUBLIC_H
#define RBX_PUBLIC_H

#include <stdbool.h>
#include <stddef.h>

#include <caml/mlvalues.h>
#include <caml/version.h>

#ifdef OXCAML_RUNTIME
#error "on OxCaml only the fallback works: it can be vendored and installed, but not measured"
#endif

/* In position-independent code, this saves a call of the loader at each use. It asks for nothing
 * new: the runtime's own assembly reaches the variable in the same way. */
#if OCAML_VERSION_MAJOR >= 5 && defined(__PIC__) && !defined(__PIE__)
#ifdef CAMLthread_local
extern CAMLthread_local caml_domain_state *caml_state __attribute__((tls_model("initial-exec")));
#else
extern __thread caml_domain_state *caml_state __attribute__((tls_model("initial-exec")));
#endif
#endif

/* Any thread: false if the lock was released without notice, which only OCaml 5 does. */
static inline bool rbx_lock_may_be_held(void) {
#if OCAML_VERSION_MAJOR >= 5
  return Caml_state_opt != NULL;
#else
  return true;
#endif
}

#endif
