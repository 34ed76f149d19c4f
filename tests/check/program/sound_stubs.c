/* Correct stubs, most of which resemble a fault. */
#include <boxroot.h>
#include <caml/alloc.h>
#include <caml/bigarray.h>
#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/fail.h>
#include <caml/memory.h>
#include <caml/threads.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

value nested(value text) {
  CAMLparam1(text);
  CAMLlocal3(outer, inner, number);
  outer = caml_alloc_tuple(2);
  number = caml_copy_double(1.5);
  inner = caml_alloc_small(2, 0);
  Field(inner, 0) = number;
  Field(inner, 1) = text;
  Store_field(outer, 0, inner);
  Store_field(outer, 1, caml_alloc_some(caml_copy_int64(7)));
  CAMLreturn(outer);
}

/* Neither call can move the string before it is read. */
value formats(value text) {
  caml_alloc(0, 0);
  return caml_alloc_sprintf("%d%d%d%d%d%d%s%.1f", 1, 2, 3, 4, 5, 6, String_val(text), 1.5);
}

value same_shape(value array) {
  return caml_ba_alloc(CAML_BA_FLOAT64, 1, NULL, Caml_ba_array_val(array)->dim);
}

value many_arguments(value a, value b, value c, value d, value e, value f, value g, value h) {
  CAMLparam2(a, h);
  value arguments[] = {b, c, d, e, f, g};
  value sum = caml_callbackN(a, 6, arguments);
  CAMLreturn(Val_long(Long_val(sum) + Long_val(Field(h, 0))));
}

double unboxed(double x, value function) {
  caml_callback(function, caml_alloc(0, 0));
  return x + 1;
}

value applies(value function, value argument) { return caml_callback(function, argument); }

value fails(value text) {
  CAMLparam1(text);
  caml_failwith("as it should");
}

value frame_root(value v) {
  caml_register_generational_global_root(&v);
  caml_copy_double(1.5);
  caml_remove_generational_global_root(&v);
  return v;
}

value odd_removals(value v) {
  static value either;
  either = v;
  caml_register_global_root(&either);
  caml_remove_generational_global_root(&either);
  caml_remove_global_root(&either);

  value *emptied = malloc(sizeof *emptied);
  *emptied = v;
  caml_register_generational_global_root(emptied);
  caml_modify_generational_global_root(emptied, Val_unit);
  free(emptied);

  value *plain = malloc(sizeof *plain), *volatile address = plain;
  *plain = v;
  caml_register_global_root(plain);
  free(plain);
  usleep(20);                       /* other domains go on meanwhile, but cannot collect */
  caml_remove_global_root(address); // NOLINT(clang-analyzer-unix.Malloc): only its address is used
  return Val_unit;
}

struct holder {
  value generational;
  boxroot boxed;
};

static struct holder *holder_of(value custom) { return *(struct holder **)Data_custom_val(custom); }
static void delete_boxed(value custom) { boxroot_delete(holder_of(custom)->boxed); }

value hold(value v) {
  static struct custom_operations operations = {"holder", delete_boxed};
  struct holder *holder = malloc(sizeof *holder);
  *holder = (struct holder){v, boxroot_create(v)};
  caml_register_generational_global_root(&holder->generational);
  value custom = caml_alloc_custom(&operations, sizeof(void *), 0, 1);
  *(struct holder **)Data_custom_val(custom) = holder;
  return custom;
}

value replace(value custom, value v) {
  caml_modify_generational_global_root(&holder_of(custom)->generational, v);
  return Val_bool(boxroot_modify(&holder_of(custom)->boxed, v));
}

value release(value custom) {
  struct holder *holder = holder_of(custom);
  caml_remove_generational_global_root(&holder->generational);
  return holder->generational == boxroot_get(holder->boxed) ? holder->generational : Val_unit;
}

static void *call_back(void *function) {
  caml_c_thread_register();
  caml_acquire_runtime_system();
  value text = caml_copy_string("from C");
  caml_callback(boxroot_get(function), text);
  caml_release_runtime_system();
  caml_c_thread_unregister();
  boxroot_delete(function);
  return NULL;
}

value in_c_thread(value function) {
  pthread_t thread;
  pthread_create(&thread, NULL, call_back, boxroot_create(function));
  caml_release_runtime_system();
  pthread_join(thread, NULL);
  caml_acquire_runtime_system();
  return Val_unit;
}

value crashes(value unit) { return *(volatile value *)(unit - 1); }
