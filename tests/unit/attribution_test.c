#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "driver/measure/sampling.h"

static struct owners some_owners(void) {
  static const struct pair runtime[] = {
      {"oldify_one", "minor_gc.c"},           {"caml_empty_minor_heap", "minor_gc.c"},
      {"caml_darken", "major_gc.c"},          {"start_cycle", "major_gc.c"},
      {"caml_do_roots", "roots.c"},           {"pool_release", "shared_heap.c"},
      {"caml_skiplist_insert", "skiplist.c"}, {"caml_modify", "memory.c"}};
  struct owners owners = {.workload_paths = LIST("/workloads/w/")};
  for (size_t i = 0; i < COUNT_OF(runtime); i++) {
    map_set(&owners.runtime, runtime[i].key, runtime[i].value);
    map_set(&owners.linked, runtime[i].key, "");
  }
  for (const char **name = LIST("camlMain__f", "theirs", "stub", "_start").items; *name; name++)
    map_set(&owners.linked, *name, "");
  return owners;
}

/* Each frame is "function" or "function@file", the innermost first. */
static enum time_part part_in(const char *frames) {
  struct list words = words_of(frames);
  struct stack stack = {0};
  for (size_t i = 0; i < words.count; i++) {
    char *file = copy(words.items[i]), *function = strsep(&file, "@");
    *PUSH(stack.frames, stack.count) = (struct frame){function, file ? file : ""};
  }
  struct owners owners = some_owners();
  return part_of(&owners, &stack);
}

static void a_callee_works_for_its_caller(void **state) {
  (void)state;
  assert_int_equal(part_in("malloc theirs.part.0 camlMain__f"), PART_CALLS);
  assert_int_equal(part_in("malloc stub@/a/workloads/w/stub.c camlMain__f"), PART_PROGRAM);
  assert_int_equal(part_in("caml_modify camlMain__f"), PART_PROGRAM);
  assert_int_equal(part_in("caml_darken theirs camlMain__f"), PART_CALLS);
  assert_int_equal(part_in("caml_skiplist_insert caml_register_global_root"), PART_CALLS);
  assert_int_equal(part_in("memset main _start"), PART_PROGRAM);
}

static void a_call_may_be_inlined_into_the_workload(void **state) {
  (void)state;
  assert_int_equal(part_in("take_slot boxroot_create stub@/a/workloads/w/stub.c"), PART_CALLS);
}

static void the_nearest_collection_owns_a_scan(void **state) {
  (void)state;
  assert_int_equal(part_in("oldify_one theirs caml_empty_minor_heap start_cycle"), PART_MINOR_SCAN);
  assert_int_equal(part_in("theirs caml_do_roots start_cycle caml_empty_minor_heap"),
                   PART_MAJOR_SCAN);
  assert_int_equal(part_in("oldify_one caml_empty_minor_heap camlMain__f"), PART_OTHER_GC);
  assert_int_equal(part_in("theirs camlMain__f start_cycle"), PART_CALLS); /* from a finaliser */
}

static void a_strategy_may_share_a_name_with_the_runtime(void **state) {
  (void)state;
  assert_int_equal(part_in("pool_release@/theirs/roots.c camlMain__f"), PART_CALLS);
  assert_int_equal(part_in("pool_release@runtime/shared_heap.c camlMain__f"), PART_OTHER_GC);
}

static void a_function_without_a_file_is_told_by_its_caller(void **state) {
  (void)state;
  assert_int_equal(part_in("stub@/a/<artificial> camlMain__f"), PART_PROGRAM);
  assert_int_equal(part_in("theirs@/a/<artificial> boxroot_create camlMain__f"), PART_CALLS);
  assert_int_equal(part_in("theirs@/a/<artificial> start_cycle"), PART_MAJOR_SCAN);
}

static void the_script_is_read(void **state) {
  (void)state;
  struct stacks stacks = stacks_read(copy("\n\t  58f8f inner\n  /a b/c.h:22 (inlined)\n"
                                          "\t  58f8f outer\n  /d.c:6\n\t  27b4d caller\n\n\n"
                                          "\t  10 alone (inlined)\n\t  ffff [unknown]\n\n"));
  assert_int_equal(stacks.count, 2);
  assert_int_equal(stacks.items[0].count, 3);
  assert_string_equal(stacks.items[0].frames[0].file, "/a b/c.h");
  assert_string_equal(stacks.items[0].frames[2].function, "caller");
  assert_true(stacks.items[0].was_unwound);
  assert_string_equal(stacks.items[1].frames[0].function, "alone");
  assert_false(stacks.items[1].was_unwound);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_callee_works_for_its_caller),
      cmocka_unit_test(a_call_may_be_inlined_into_the_workload),
      cmocka_unit_test(the_nearest_collection_owns_a_scan),
      cmocka_unit_test(a_strategy_may_share_a_name_with_the_runtime),
      cmocka_unit_test(a_function_without_a_file_is_told_by_its_caller),
      cmocka_unit_test(the_script_is_read),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
