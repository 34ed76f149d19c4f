/* Each stub breaks one rule, unless `mended` is set. The comment above it has the kind of finding
 * that must name it, and a 5 if that is a fault only on OCaml 5. */
// NOLINTBEGIN(clang-analyzer-*)
#include <caml/alloc.h>
#include <caml/bigarray.h>
#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/fail.h>
#include <caml/memory.h>
#include <caml/threads.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))

static int mended;

value mend(value unit) {
  mended = 1;
  return unit;
}

/* ---- Values of any age or size ---- */

static value first_byte(value text) {
  CAMLparam1(text);
  const volatile char *bytes = String_val(text);
  caml_copy_double(1.5);
  if (mended)
    bytes = String_val(text);
  CAMLreturn(Val_int(*bytes));
}

/* stale */
value of_literal(value text) { return first_byte(text) | 1; }

/* stale */
value writes_large(value bytes) {
  CAMLparam1(bytes);
  unsigned char *last = &Byte_u(bytes, caml_string_length(bytes) - 1);
  caml_copy_double(1.5);
  if (mended)
    last = &Byte_u(bytes, caml_string_length(bytes) - 1);
  *last = 'z';
  CAMLreturn(Val_unit);
}

/* stale */
value seventh_argument(value a, value b, value c, value d, value e, value f, value text) {
  if (mended)
    return Val_int(Byte(text, 0));
  caml_copy_double(1.5);
  return Val_int(Byte(text, 0));
}

/* stale_result */
value returns_argument(value text) {
  if (!mended)
    caml_copy_double(1.5);
  return text;
}

/* ---- Arguments in any order. A compiler's own order would hide some of these. ---- */

/* stale */
value allocates_after_closure(value text) {
  CAMLparam1(text);
  CAMLreturn(caml_callback(*caml_named_value("append"), mended ? text : caml_copy_string("r")));
}

/* stale */
value allocates_after_value(value text) {
  CAMLparam1(text);
  const value *join = caml_named_value("join");
  CAMLreturn(caml_callback2(*join, text, mended ? text : caml_copy_string("r")));
}

/* stale */
value allocates_before_value(value text) {
  CAMLparam1(text);
  const value *join = caml_named_value("join");
  CAMLreturn(caml_callback2(*join, mended ? text : caml_copy_string("r"), text));
}

/* stale */
value allocates_for_field(value cell, value text) {
  CAMLparam2(cell, text);
  caml_modify(&Field(cell, 0), mended ? text : caml_copy_string("r"));
  CAMLreturn(Val_unit);
}

/* ---- Values in C memory ---- */

static value variable;

/* stale_in_memory */
value keeps_in_variable(value text) {
  variable = text;
  if (mended)
    caml_register_global_root(&variable);
  return Val_unit;
}

value reads_variable(value unit) { return Val_int(Byte(variable, 0)); }

/* stale_in_memory */
value keeps_in_malloc(value function) {
  value *kept = malloc(sizeof *kept);
  *kept = function;
  if (mended)
    caml_register_generational_global_root(kept);
  return (value)kept | 1;
}

value calls_kept(value kept) { return caml_callback(*(value *)(kept - 1), Val_unit); }

/* stale_in_memory */
value keeps_while_allocating(value text) {
  static volatile value kept;
  kept = text;
  if (!mended)
    caml_copy_double(1.5);
  return Val_int(Byte(kept, 0));
}

/* stale_in_memory */
value keeps_after_realloc(value function) {
  value *volatile small = malloc(1);
  value *kept = realloc(small, sizeof *kept);
  *kept = function;
  if (mended)
    caml_register_generational_global_root(kept);
  return (value)kept | 1;
}

/* stale_in_memory */
value keeps_path(value path) {
  const char **kept = malloc(sizeof *kept);
  *kept = mended ? strdup(String_val(path)) : String_val(path);
  return (value)kept | 1;
}

value kept_path_exists(value kept) { return Val_bool(access(*(char **)(kept - 1), F_OK) == 0); }

/* stale */
value raises_with_two(value constructor) {
  CAMLparam1(constructor);
  value items[2] = {caml_copy_double(1.5), Val_unit};
  if (!mended)
    items[1] = caml_copy_double(2.5);
  caml_raise_with_args(constructor, 2, items);
}

/* ---- The lock ---- */

/* stale_in_system_call */
value asks_unlocked(value path) {
  const char *name = mended ? "/" : String_val(path);
  struct statfs about;
  caml_release_runtime_system();
  statfs(name, &about);
  caml_acquire_runtime_system();
  return Val_unit;
}

/* heap_without_lock */
value opens_unlocked(value path) {
  const char *name = mended ? "/dev/null" : String_val(path);
  caml_release_runtime_system();
  int file = open(name, O_RDONLY);
  caml_acquire_runtime_system();
  return Val_bool(close(file) == 0);
}

/* heap_without_lock */
value reads_root_unlocked(value text) {
  CAMLparam1(text);
  char first = Byte(text, 0);
  caml_release_runtime_system();
  if (!mended)
    first = Byte(text, 0);
  caml_acquire_runtime_system();
  CAMLreturn(Val_int(first));
}

static value global_cell = Val_unit;

value holds_cell(value cell) {
  global_cell = cell;
  caml_register_generational_global_root(&global_cell);
  return Val_unit;
}

/* heap_without_lock */
value reads_global_unlocked(value unit) {
  caml_release_runtime_system();
  if (!mended)
    unit = Val_int(Wosize_val(global_cell) - 1);
  caml_acquire_runtime_system();
  return unit;
}

/* held_lock */
value takes_twice(value unit) {
  if (mended)
    caml_release_runtime_system();
  caml_acquire_runtime_system();
  return unit;
}

NOINLINE static void returns_after_release(void) {
  CAMLparam0();
  CAMLlocal1(number);
  number = caml_copy_double(1.5);
  if (!mended)
    caml_release_runtime_system();
  CAMLreturn0;
}

/* roots_without_lock */
value drops_roots_unlocked(value unit) {
  returns_after_release();
  if (!mended)
    caml_acquire_runtime_system();
  return unit;
}

/* no_return_unlocked */
NOINLINE static void releases_with_roots(void) {
  CAMLparam0();
  CAMLlocal1(number);
  number = caml_copy_double(1.5);
  if (mended)
    CAMLdrop;
  caml_release_runtime_system();
  getpid();
}

value leaves_roots_unlocked(value unit) {
  releases_with_roots();
  caml_acquire_runtime_system();
  return unit;
}

/* unknown_thread */
static void *never_registers(void *unused) {
  if (mended)
    caml_c_thread_register();
  caml_acquire_runtime_system();
  caml_release_runtime_system();
  caml_c_thread_unregister();
  return unused;
}

/* ends_with_lock */
static void *never_releases(void *function) {
  caml_c_thread_register();
  caml_acquire_runtime_system();
  caml_callback(*(value *)function, Val_unit); /* another thread's local root */
  if (mended) {
    caml_release_runtime_system();
    caml_c_thread_unregister();
  }
  return NULL;
}

value in_thread(value registers, value function) {
  CAMLparam1(function);
  pthread_t thread;
  caml_release_runtime_system();
  pthread_create(&thread, NULL, Bool_val(registers) ? never_releases : never_registers, &function);
  pthread_join(thread, NULL);
  caml_acquire_runtime_system();
  CAMLreturn(Val_unit);
}

/* ---- Stores and new blocks ---- */

/* direct_store */
value assigns_argument(value cell, value text) {
  if (mended)
    Store_field(cell, 0, text);
  else
    Field(cell, 0) = text;
  return Val_unit;
}

/* direct_store */
value assigns_global(value text) {
  if (mended)
    Store_field(global_cell, 0, text);
  else
    Field(global_cell, 0) = text;
  return Val_unit;
}

/* direct_store */
value assigns_large(value unit) {
  CAMLparam0();
  CAMLlocal2(number, array);
  number = caml_copy_double(1.5);
  array = caml_alloc_tuple(1000);
  if (mended)
    Store_field(array, 0, number);
  else
    Field(array, 0) = number;
  CAMLreturn(array);
}

/* unset_field */
value returns_unfilled(value unit) {
  value pair = caml_alloc_small(2, 0);
  Field(pair, 0) = unit;
  if (mended)
    Field(pair, 1) = unit;
  return pair;
}

/* modified_unset */
value modifies_unset(value unit) {
  value block = caml_alloc_shr(1, 0);
  (mended ? caml_initialize : caml_modify)(&Field(block, 0), unit);
  return block;
}

/* bad_allocation */
value small_but_large(value unit) {
  (mended ? caml_alloc : caml_alloc_small)(300, Abstract_tag);
  return unit;
}

/* overrun */
value custom_too_small(value unit) {
  static struct custom_operations operations = {"too small"};
  value block = caml_alloc_custom(&operations, mended ? 16 : 8, 0, 1);
  memset(Data_custom_val(block), 0, 16);
  return block;
}

/* string_overrun */
value string_too_short(value unit) {
  value text = caml_alloc_string(mended ? 4 : 3);
  memset(Bytes_val(text), 'a', 4);
  return text;
}

/* value_in_raw_block */
value boxes_in_float_array(value number) {
  CAMLparam1(number);
  value array = caml_alloc_float_array(1);
  if (mended)
    Store_double_flat_field(array, 0, Double_val(number));
  else
    Store_field(array, 0, number);
  CAMLreturn(array);
}

/* ---- Well-formed values and exceptions ---- */

/* malformed */
value stores_untagged(value unit) {
  value cell = caml_alloc_tuple(1);
  Store_field(cell, 0, mended ? Val_int(4) : 4);
  return cell;
}

/* naked_pointer 5 */
value stores_pointer(value unit) {
  static long outside[2];
  value cell = caml_alloc(1, mended ? Abstract_tag : 0);
  Field(cell, 0) = (value)&outside[1];
  return cell;
}

/* The block is surely young, so this does no harm. */
value new_handle(value unit) {
  static long outside[2];
  value handle = caml_alloc_small(1, Abstract_tag);
  Field(handle, 0) = 0;
  Store_field(handle, 0, (value)&outside[1]);
  return handle;
}

/* modified_raw 5 */
value clears_handle(value handle) {
  if (mended)
    Field(handle, 0) = Val_unit;
  else
    Store_field(handle, 0, Val_unit);
  return Val_unit;
}

/* null_root 5 */
value registers_null(value unit) {
  static value root;
  if (mended)
    root = Val_unit;
  caml_register_global_root(&root);
  return unit;
}

/* malformed_result */
value returns_untagged(value unit) { return mended ? Val_int(4) : 4; }

intnat rightly_untagged(value unit) { return 4; }

/* exception_result */
value roots_exception(value function) {
  CAMLparam0();
  CAMLlocal1(result);
  result = caml_callback_exn(function, Val_unit);
  if (mended)
    result = Extract_exception(result);
  CAMLreturn(caml_copy_double(1.5));
}

/* not_closure */
value calls_option(value some) { return caml_callback(mended ? Field(some, 0) : some, Val_unit); }

/* not_exception */
value raises_text(value text) {
  if (mended)
    caml_failwith_value(text);
  caml_raise(text);
}

/* noalloc */
value raises_in_noalloc(value unit) {
  if (!mended)
    caml_raise_not_found();
  return unit;
}

/* no_return_in_callee */
NOINLINE static value leaves_early(void) {
  CAMLparam0();
  CAMLlocal1(number);
  number = caml_copy_double(1.5);
  if (!mended)
    return number;
  CAMLreturn(number);
}

value calls_helper(value unit) {
  CAMLparam1(unit);
  leaves_early();
  CAMLreturn(caml_copy_double(2.5));
}

/* no_return_in_callee */
NOINLINE static void leaves_at_once(value v) {
  CAMLparam1(v);
  if (mended)
    CAMLreturn0;
}

value calls_quick_helper(value unit) {
  CAMLparam1(unit);
  leaves_at_once(unit);
  CAMLreturn(caml_copy_double(2.5));
}

/* ---- Custom blocks and C memory ---- */

#define Memory_val(v) (*(char **)Data_custom_val(v))

static value new_custom(const struct custom_operations *operations) {
  value block = caml_alloc_custom((struct custom_operations *)operations, sizeof(char *), 0, 1);
  Memory_val(block) = strdup("owned");
  return block;
}

/* in_finaliser */
static void allocates_as_finaliser(value block) {
  if (!mended)
    caml_copy_double(1.5);
}

/* in_operation */
static int allocates_as_comparison(value first, value second) {
  if (!mended)
    caml_copy_double(1.5);
  return 0;
}

/* freed_twice */
static void frees_memory(value block) { free(Memory_val(block)); }

value new_block(value kind) {
  static const struct custom_operations operations[] = {{"finalised", allocates_as_finaliser},
                                                        {"compared", NULL, allocates_as_comparison},
                                                        {"owner", frees_memory},
                                                        {"closed by hand"}};
  return new_custom(&operations[Int_val(kind)]);
}

/* unset_pointer */
value raises_before_setting(value unit) {
  static struct custom_operations operations = {"unset", frees_memory};
  value block = caml_alloc_custom(&operations, sizeof(char *), 0, 1);
  if (mended)
    Memory_val(block) = NULL;
  caml_raise_not_found();
}

value closes(value block) {
  free(Memory_val(block));
  if (mended)
    Memory_val(block) = NULL;
  return Val_unit;
}

/* used_after_free */
value outlives_owner(value block) {
  CAMLparam0();
  CAMLlocal1(root);
  if (mended)
    root = block;
  CAMLreturn(caml_copy_string(Memory_val(block)));
}

/* used_after_free */
value outlives_bigarray(value array) {
  CAMLparam0();
  CAMLlocal1(root);
  if (mended)
    root = array;
  volatile char *data = Caml_ba_data_val(array);
  caml_release_runtime_system();
  *data = 1;
  caml_acquire_runtime_system();
  CAMLreturn(Val_unit);
}

/* used_after_free */
value outlives_seventh(value a, value b, value c, value d, value e, value f, value array) {
  CAMLparam0();
  CAMLlocal1(root);
  if (mended)
    root = array;
  volatile char *data = Caml_ba_data_val(array);
  caml_copy_double(1.5);
  CAMLreturn(Val_int(*data));
}

/* used_after_free */
value outlives_finalised(value block, value function) {
  CAMLparam0();
  CAMLlocal1(root);
  if (mended)
    root = block;
  const volatile char *memory = Memory_val(block);
  caml_callback(function, Val_unit);
  CAMLreturn(Val_int(*memory));
}

/* leaked */
value loses_root_on_error(value fails) {
  value *root = malloc(sizeof *root);
  *root = Val_unit;
  caml_register_global_root(root);
  if (!mended && Bool_val(fails))
    caml_raise_not_found();
  caml_remove_global_root(root);
  free(root);
  return Val_unit;
}

/* leaked */
value loses_root(value v) {
  value *root = malloc(sizeof *root);
  *root = v;
  caml_register_generational_global_root(root);
  if (mended) {
    caml_remove_generational_global_root(root);
    free(root);
  }
  return Val_unit;
}

/* abandoned */
value loses_copy_on_error(value path) {
  char *copy = caml_stat_strdup(String_val(path));
  int refused = access(copy, F_OK);
  if (mended || !refused)
    caml_stat_free(copy);
  if (refused)
    caml_raise_not_found();
  return Val_unit;
}

/* abandoned */
value loses_copy_in_callback(value function) {
  char *copy = strdup("copy");
  value result = mended ? caml_callback_exn(function, Val_unit) : caml_callback(function, Val_unit);
  free(copy);
  if (Is_exception_result(result))
    caml_raise(Extract_exception(result));
  return Val_unit;
}

/* Each block is kept: in a variable, as an OCaml integer, and in disguise until it is freed. */
static void *volatile last_error;
static volatile uintptr_t disguised;

value keeps_memory_on_error(value cell) {
  last_error = malloc(1);
  Store_field(cell, 0, Val_long(malloc(1)));
  disguised = ~(uintptr_t)malloc(1);
  caml_raise_not_found();
}

value frees_disguised(value unit) {
  free((void *)~disguised);
  return unit;
}

/* These roots are left too, but OCaml code can still remove them, or a finaliser will. */
value keeps_root(value v) {
  value *root = malloc(sizeof *root);
  *root = v;
  caml_register_global_root(root);
  return caml_copy_nativeint((intnat)root);
}

value removes_root(value root) {
  caml_remove_global_root((value *)Nativeint_val(root));
  return Val_unit;
}

/* ---- Signals ---- */

/* in_signal_handler */
static void allocates_as_handler(int number) {
  static volatile int signals;
  if (!mended)
    caml_copy_double(1.5);
  signals++;
}

/* signal_stack 5 */
value sets_handler(value has_stack) {
  struct sigaction action = {.sa_handler = allocates_as_handler};
  if (mended || Bool_val(has_stack))
    action.sa_flags = SA_ONSTACK;
  sigaction(SIGUSR1, &action, NULL);
  return Val_unit;
}

value sends_signal(value unit) { return Val_int(raise(SIGUSR1)); }

/* ---- No rule is broken ---- */

value is_same(value first, value second) {
  CAMLparam2(first, second);
  caml_copy_double(1.5);
  CAMLreturn(Val_bool(first == second && first == *caml_named_value("same")));
}

value subtracts_pointers(value text, value count) {
  const char *start = String_val(text);
  const char *volatile *ends = malloc(Long_val(count) * sizeof *ends);
  for (long i = 0; i < Long_val(count); i++)
    ends[i] = start + 1;
  caml_copy_double(1.5);
  long length = ends[Long_val(count) - 1] - start;
  free((void *)ends);
  return Val_long(length);
}

value subtracts_from_variable(value text) {
  static const char *volatile end;
  const char *start = String_val(text);
  end = start + 1;
  caml_copy_double(1.5);
  return Val_long(end - start);
}

value hangs(value unit) {
  caml_release_runtime_system();
  pause();
  caml_acquire_runtime_system();
  return unit;
}
// NOLINTEND(clang-analyzer-*)
