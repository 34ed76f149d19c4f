/* A minor GC replaces a forced lazy value by its result, in a root too. If the runtime does not
 * track that result, a generational root stays in its list for good: removing or modifying the root
 * looks only at what it now holds. */
#ifndef RBX_GENERATIONAL_H
#define RBX_GENERATIONAL_H

#include "runtime/runtime.h"

#if OCAML_VERSION_MAJOR < 5
#include <caml/address_class.h>
#include <caml/major_gc.h>
#endif

/* Call before removing or modifying a generational root. It may overwrite the root's value. */
static inline void rbx_unlist_if_untracked(value *root) {
#if OCAML_VERSION_MAJOR < 5
  bool is_tracked = Is_block(*root) && (Is_young(*root) || Is_in_heap(*root));
  value taken_for_old = Val_hp(caml_heap_start);
#else
  bool is_tracked = Is_block(*root);
  value taken_for_old = Atom(0); /* another domain may be marking the list */
#endif
  if (is_tracked)
    return;
  *root = taken_for_old;
  caml_remove_generational_global_root(root);
  *root = Val_unit;
}

#endif
