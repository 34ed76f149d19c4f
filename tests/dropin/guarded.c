/* For guards.test: one root of a vendored dropin, which is linked in or else lies in plugin.so. */
#define CAML_INTERNALS
#include <assert.h> /* 5.5's sizeclasses.h needs these two first */
#include <limits.h>

#include <dlfcn.h>

#include <caml/address_class.h>
#include <caml/major_gc.h>
#include <caml/memory.h>
#include <caml/roots.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

static value root;

#ifdef PLUGIN

static void (*plugins_register)(value *);

value load_plugin(value unit) {
  void *plugin = dlopen("./plugin.so", RTLD_NOW);
  *(void **)&plugins_register = dlsym(plugin, "boxroot_dropin_register_generational");
  return unit;
}

value keep(value v) {
  root = v;
  plugins_register(&root);
  return Val_unit;
}

value marking_has_started(void) { return Val_bool(caml_marking_started()); }
value root_is_young(void) { return Val_bool(Is_young(root)); }

#else

void boxroot_dropin_register(value *slot);
void boxroot_dropin_remove(value *slot);

value keep(value v) {
  root = v;
  boxroot_dropin_register(&root);
  return Val_unit;
}

value let_go(value unit) {
  boxroot_dropin_remove(&root);
  return unit;
}

value overwrite_hook(value unit) {
  caml_scan_roots_hook = NULL;
  return unit;
}

#endif
