/* Stands for a bundled ocaml-boxroot: it has the same guard, and like it, inlines a create that
 * ends in bxr_create_slow. */
#ifndef BOXROOT_H
#define BOXROOT_H

#include <caml/mlvalues.h>

typedef value *boxroot;

boxroot bxr_create_slow(value v);

inline boxroot boxroot_create(value v) { return bxr_create_slow(v); }
inline value boxroot_get(boxroot root) { return *root; }

#endif
