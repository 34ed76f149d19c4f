#ifndef SHARED_CALLS_H
#define SHARED_CALLS_H

#include <caml/memory.h>

/* As in slot.ml. */
enum call { REGISTER, REMOVE, REGISTER_GENERATIONAL, REMOVE_GENERATIONAL, MODIFY_GENERATIONAL };

static inline void call_from_here(enum call call, value *slot, value v) {
  switch (call) {
  case REGISTER: caml_register_global_root(slot); break;
  case REMOVE: caml_remove_global_root(slot); break;
  case REGISTER_GENERATIONAL: caml_register_generational_global_root(slot); break;
  case REMOVE_GENERATIONAL: caml_remove_generational_global_root(slot); break;
  case MODIFY_GENERATIONAL: caml_modify_generational_global_root(slot, v); break;
  }
}

void call_from_shared_object(enum call call, value *slot, value v);

#endif
