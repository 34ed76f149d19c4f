#include "driver/measure/measure.h"

#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void the_nearest_name_has_the_fewest_edits(void **state) {
  (void)state;
  struct list names = LIST("boxroot", "dll_boxroot", "global", "generational");
  assert_string_equal(nearest_name("dllboxroot", &names), "dll_boxroot");
  assert_string_equal(nearest_name("GLOBL", &names), "global");
  assert_null(nearest_name("any", &(struct list){0}));
}

static void every_order_is_as_likely(void **state) {
  (void)state;
  struct random random = {3};
  int seen[3][3] = {0};
  for (int trial = 0; trial < 6000; trial++) {
    size_t order[3];
    random_permutation(&random, order, 3);
    seen[order[0]][order[1]]++;
  }
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      assert_in_range(seen[i][j], i == j ? 0 : 900, i == j ? 0 : 1100);
}

static void a_shell_reads_random_words_back(void **state) {
  (void)state;
  struct random random = {4};
  struct list words = LIST("printf", "%s\\001"), expected = {0};
  for (int i = 0; i < 500; i++) {
    char word[6] = "";
    for (uint64_t length = random_below(&random, sizeof word); length-- > 0;)
      word[length] = "a'\"\\$`#~* \n;!"[random_below(&random, 13)];
    list_add(&words, copy(word));
    list_add_format(&expected, "%s\001", word);
  }
  char *line = shell_line(&words), *output = list_join(&expected, "");
  struct outcome outcome = process_run((struct process){.argv = LIST("sh"), .input = line});
  assert_string_equal(outcome.output, output);
}

static void assert_ends(struct process process, const char *expected) {
  struct outcome outcome = process_run(process);
  char *text = outcome_text(&outcome);
  assert_string_equal(text, expected);
}

static void each_end_of_a_process_is_told(void **state) {
  (void)state;
  assert_ends((struct process){.argv = LIST("sh", "-c", "echo $A$HOME $PWD >&2; exit 3"),
                               .environment = LIST("A=a", "HOME"),
                               .directory = "/"},
              "exit status 3: a /");
  assert_ends((struct process){.argv = LIST("sh", "-c", "kill -KILL $$")},
              "killed by signal 9 (Killed)");
  assert_ends((struct process){.argv = LIST("sleep", "100"), .timeout = 0.01}, "timed out");
  assert_ends((struct process){.argv = LIST("/no/such/program")},
              "exit status 127: cannot run /no/such/program: No such file or directory");
  assert_ends((struct process){.argv = LIST("sh", "-c", "head -c 17M /dev/zero; sleep 100")},
              "killed by signal 25 (File size limit exceeded)");
}

static void what_a_program_leaves_behind_is_ended(void **state) {
  (void)state;
  struct outcome outcome =
      process_run((struct process){.argv = LIST("sh", "-c", "setsid sleep 100 & echo $!")});
  assert_true(outcome_ok(&outcome) && atoi(outcome.output) > 0);
  assert_int_equal(kill(atoi(outcome.output), 0), -1);
}

static void a_release_spares_older_arrays_and_what_was_kept(void **state) {
  (void)state;
  struct list old = LIST("first");
  size_t mark = memory_mark();
  for (int i = 0; i < 100; i++) {
    list_add(&old, keep(format("%d", i)));
    format("dropped");
    memory_release(mark);
  }
  assert_int_equal(memory_mark(), mark);
  assert_string_equal(old.items[0], "first");
  assert_string_equal(old.items[100], "99");
  assert_null(old.items[101]);
}

static void a_map_agrees_with_an_array(void **state) {
  (void)state;
  struct random random = {5};
  struct map map = {0};
  static const char *expected[500];
  for (int step = 0; step < 5000; step++) {
    int key = (int)random_below(&random, COUNT_OF(expected));
    assert_ptr_equal(map_get(&map, format("%d", key)), expected[key]);
    map_set(&map, format("%d", key), expected[key] = format("%d", step));
  }
}

static void typed_words_are_read_back(void **state) {
  (void)state;
  struct random random = {6};
  struct list words = {0};
  for (int i = 0; i < 500; i++) {
    char *word = allocate(6, 1);
    for (uint64_t length = 1 + random_below(&random, 5); length-- > 0;)
      word[length] = "a/, \\\t"[random_below(&random, 6)];
    list_add(&words, word);
  }
  struct list read = words_of(words_text(&words));
  assert_string_equal(list_join(&read, "|"), list_join(&words, "|"));
}

static void the_tightest_control_group_counts(void **state) {
  (void)state;
  const char *root = mkdtemp(copy("/tmp/cgroup.XXXXXX"));
  make_directories(format("%s/outer/inner", root));
  assert_true(isinf(cgroup_allowance(root, "/outer/inner").cores));
  static const struct pair files[] = {
      {"outer/cpu.max", "150000 100000\n"},
      {"outer/memory.max", "1000\n"},
      {"outer/memory.current", "700\n"},
      {"outer/memory.stat", "anon 400\ninactive_file 100\nactive_file 200\n"},
      {"outer/inner/cpu.max", "max 100000\n"},
      {"outer/inner/memory.max", "900\n"},
      {"outer/inner/memory.current", "100\n"}};
  for (size_t i = 0; i < COUNT_OF(files); i++)
    write_file(format("%s/%s", root, files[i].key), files[i].value);
  struct allowance allowance = cgroup_allowance(root, "/outer/inner");
  remove_tree(root);
  assert_float_equal(allowance.cores, 1.5, 0);
  assert_float_equal(allowance.bytes, 600, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_nearest_name_has_the_fewest_edits),
      cmocka_unit_test(a_release_spares_older_arrays_and_what_was_kept),
      cmocka_unit_test(a_map_agrees_with_an_array),
      cmocka_unit_test(typed_words_are_read_back),
      cmocka_unit_test(every_order_is_as_likely),
      cmocka_unit_test(a_shell_reads_random_words_back),
      cmocka_unit_test(each_end_of_a_process_is_told),
      cmocka_unit_test(what_a_program_leaves_behind_is_ended),
      cmocka_unit_test(the_tightest_control_group_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
