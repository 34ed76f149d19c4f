/* Each means what the runtime's function of the like name does. */
#ifndef RBX_DROPIN_H
#define RBX_DROPIN_H

#include <caml/mlvalues.h>

void boxroot_dropin_register(value *slot);
void boxroot_dropin_remove(value *slot);
void boxroot_dropin_register_generational(value *slot);
void boxroot_dropin_remove_generational(value *slot);
void boxroot_dropin_modify_generational(value *slot, value v);

#endif
