#include "boxroot.h"

#include <caml/memory.h>
#include <stdlib.h>

extern inline boxroot boxroot_create(value v);
extern inline value boxroot_get(boxroot root);

long bundled_roots;

boxroot bxr_create_slow(value v) {
  boxroot root = malloc(sizeof *root);
  *root = v;
  caml_register_generational_global_root(root);
  bundled_roots++;
  return root;
}
