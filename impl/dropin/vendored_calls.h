/* In a vendored boxroot.c, between dropin.c and global.c. Create and delete are calls there, so
 * they save one by inlining these, which the exported functions cannot be: they are weak. */
#define GENERATIONAL 1
#undef caml_register_generational_global_root
#undef caml_remove_generational_global_root
#define caml_register_generational_global_root register_generational
#define caml_remove_generational_global_root remove_generational
