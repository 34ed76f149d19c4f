/* Each stub has one planted fault. A comment in capitals marks a line that a finding must name. */
#include <boxroot.h>
#include <caml/alloc.h>
#include <caml/callback.h>
#include <caml/fail.h>
#include <caml/memory.h>
#include <caml/threads.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))

value no_param(value pair) {
  value copy = caml_alloc_tuple(1);     /* NO_PARAM_COLLECTS */
  Store_field(copy, 0, Field(pair, 0)); /* NO_PARAM_USES */
  return copy;
}

value field_first(value unit) {
  CAMLparam1(unit);
  CAMLlocal1(block);
  block = caml_alloc_tuple(1);
  volatile value *field = &Field(block, 0);
  *field = caml_copy_double(1.5); /* FIELD_FIRST */
  CAMLreturn(block);
}

value field_last(value unit) {
  CAMLparam1(unit);
  CAMLlocal2(block, number);
  block = caml_alloc_tuple(1);    /* FIELD_LAST_ALLOCATES */
  number = caml_copy_double(1.5); /* FIELD_LAST_COLLECTS */
  Field(block, 0) = number;
  CAMLreturn(block);
}

value unset_field(value unit) {
  CAMLparam1(unit);
  CAMLlocal1(block);
  block = caml_alloc_small(1, 0);               /* UNSET_ALLOCATES */
  Store_field(block, 0, caml_copy_double(1.5)); /* UNSET_COLLECTS */
  CAMLreturn(block);
}

value copies_string(value text) { return caml_copy_string(String_val(text)); }

/* The first allocation must not always collect, or the string would be old at the second. */
value second_allocation(value text) {
  CAMLparam1(text);
  CAMLlocal1(block);
  block = caml_alloc_tuple(1);
  Store_field(block, 0, caml_copy_string(String_val(text))); /* SECOND_ALLOCATION */
  CAMLreturn(block);
}

value across_callback(value function, value pair) {
  caml_callback(function, Val_unit); /* CALLBACK_COLLECTS */
  return Field(pair, 0);             /* CALLBACK_USES */
}

value across_release(value text) {
  caml_release_runtime_system();  /* RELEASE_COLLECTS */
  char first = *String_val(text); /* RELEASE_USES */
  caml_acquire_runtime_system();
  return Val_int(first);
}

value in_system_call(value text) {
  caml_release_runtime_system(); /* SYSTEM_CALL */
  int refused = access(String_val(text), F_OK);
  caml_acquire_runtime_system();
  return Val_int(refused);
}

value returns_stale(value pair) {
  caml_copy_double(1.5); /* RETURNS_STALE */
  return pair;
}

value allocates_anyway(value unit) {
  caml_copy_double(2.5); /* NOALLOC */
  return unit;
}

value no_return(value pair) {
  CAMLparam1(pair);
  if (Is_block(pair))
    return Val_unit; // NOLINT(clang-analyzer-core.StackAddressEscape)
  CAMLreturn(Val_unit);
}

NOINLINE static void forgets_to_return(value pair) { CAMLparam1(pair); } // NOLINT

value no_return_in_helper(value pair) {
  CAMLparam1(pair);
  forgets_to_return(pair);
  CAMLreturn(caml_copy_double(1.5)); /* AFTER_HELPER */
}

value removes_plain(value v) {
  static value root;
  root = v;
  caml_register_global_root(&root);            /* PLAIN_REGISTERED */
  caml_remove_generational_global_root(&root); /* PLAIN_REMOVED */
  return Val_unit;
}

value removes_generational(value v) {
  static value root;
  root = v;
  caml_register_generational_global_root(&root); /* GENERATIONAL_REGISTERED */
  caml_remove_global_root(&root);                /* GENERATIONAL_REMOVED */
  return Val_unit;
}

value modifies_plain(value v) {
  static value root = Val_unit;
  caml_register_global_root(&root);
  caml_modify_generational_global_root(&root, v); /* MODIFIES_PLAIN */
  caml_remove_global_root(&root);
  return Val_unit;
}

static value assigned_root;

value registers(value v) {
  assigned_root = v;
  caml_register_generational_global_root(&assigned_root); /* ASSIGNED_REGISTERED */
  return Val_unit;
}

value assigns(value v) {
  assigned_root = v;
  return Val_unit;
}

value reads_assigned(value unit) { return assigned_root; }

static value *new_root(value v) {
  value *root = malloc(sizeof *root);
  *root = v;
  caml_register_global_root(root); /* FREED_REGISTERED */
  return root;
}

value frees(value v) {
  free(new_root(v)); /* FREES */
  return Val_unit;
}

value reallocates(value v) {
  static value *volatile grown;
  grown = realloc(new_root(v), 4096); /* REALLOCATES */
  return Val_unit;
}

value leaves_frame(value v) {
  caml_register_global_root(&v); /* FRAME_REGISTERED */
  return Val_unit;
}

value raises_from_frame(value v) {
  caml_register_generational_global_root(&v); /* RAISE_REGISTERED */
  caml_raise_not_found();
}

value root_in_block(value pair) {
  caml_register_global_root((value *)&Field(pair, 0)); /* ROOT_IN_BLOCK */
  return Val_unit;
}

value allocates_unlocked(value unit) {
  caml_release_runtime_system(); /* UNLOCKED_RELEASES */
  caml_copy_double(1.5);         /* UNLOCKED_ALLOCATES */
  caml_acquire_runtime_system();
  return unit;
}

static void *in_foreign_thread(void *unused) {
  caml_copy_double(1.5); /* FOREIGN_THREAD */
  return unused;
}

value foreign_thread(value unit) {
  pthread_t thread;
  pthread_create(&thread, NULL, in_foreign_thread, NULL);
  pthread_join(thread, NULL);
  return unit;
}

value returns_unlocked(value unit) {
  caml_release_runtime_system(); /* RETURNS_UNLOCKED */
  return unit;
}

value deletes_twice(value v) {
  boxroot root = boxroot_create(v);
  boxroot_delete(root); /* FIRST_DELETE */
  boxroot other = boxroot_create(v);
  boxroot_delete(root); /* SECOND_DELETE */
  boxroot_delete(other);
  return Val_unit;
}

value modifies_deleted(value v) {
  boxroot root = boxroot_create(v);
  boxroot_delete(root);     /* DELETE_BEFORE_MODIFY */
  boxroot_modify(&root, v); /* MODIFIES_DELETED */
  return Val_unit;
}

value reads_deleted(value v) {
  boxroot root = boxroot_create(v);
  boxroot_delete(root);     /* DELETE_BEFORE_READ */
  return boxroot_get(root); /* READS_DELETED */
}

value leaks(value v) {
  boxroot_create(v); /* LEAKS */
  return Val_unit;
}
