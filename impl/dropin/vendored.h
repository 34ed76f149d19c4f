/* Sends the including file's calls of the runtime's global-root functions to dropin. A root must be
 * modified and removed by the side that registered it, so every file that handles it needs this. */
#ifndef RBX_DROPIN_VENDORED_H
#define RBX_DROPIN_VENDORED_H

#include "dropin/dropin.h"

#define caml_register_global_root boxroot_dropin_register
#define caml_remove_global_root boxroot_dropin_remove
#define caml_register_generational_global_root boxroot_dropin_register_generational
#define caml_remove_generational_global_root boxroot_dropin_remove_generational
#define caml_modify_generational_global_root boxroot_dropin_modify_generational

#endif
