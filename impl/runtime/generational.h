/* A minor GC replaces a forced lazy value by its result, in a root too. If the runtime does not
 * track that result, a generational root stays in its list for good: removing or modifying the root
 * looks only at what it now holds. */
#ifndef RBX_GENERATIONAL_H
#define RBX_GENERATIONAL_H

#include "runtime/runtime.h"

#include <caml/address_class.h>
#if OCAML_VERSION_MAJOR < 5
#include <caml/major_gc.h>
#endif

/* Until a young lazy value is rooted, no root pays for the search. */
static atomic_bool rbx_rooted_young_lazy;

/* Call before a generational root takes this value. */
static inline void rbx_note_if_young_lazy(value v) {
  if (!Is_block(v) || !Is_young(v))
    return;
  tag_t tag = Tag_val(v);
  bool is_lazy = tag == Lazy_tag || tag == Forward_tag;
#if OCAML_VERSION_MAJOR >= 5
  is_lazy |= tag == Forcing_tag;
#endif
  if (RBX_UNLIKELY(is_lazy))
    atomic_store_explicit(&rbx_rooted_young_lazy, true, memory_order_relaxed);
}

/* Call before removing or modifying a generational root. It may overwrite the root's value. */
static inline void rbx_unlist_if_untracked(value *root) {
  if (!atomic_load_explicit(&rbx_rooted_young_lazy, memory_order_relaxed))
    return;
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
