#include "project/project.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char *shell(const char *folder, const char *script) {
  struct outcome outcome =
      process_run((struct process){.argv = LIST("bash", "-ec", script), .directory = folder});
  if (!outcome_ok(&outcome))
    fail_msg("%s: %s", script, outcome_text(&outcome));
  return trim(outcome.output);
}

static const char *listing(const char *folder) {
  return shell(folder, "find . -printf '%p %y %m %l\\n' -type f -printf '%s %T@\\n' | sort");
}

static void only_whole_paths_move(void **state) {
  (void)state;
  static const struct pair cases[] = {
      {"/a b/c", "/to"},
      {"P=/x:/a b/c/lib:/a b/c", "P=/x:/to/lib:/to"},
      {"cd '/a b/c' && cc -I/a\\ b/c/h -Wl,-rpath,/a b/c", "cd '/to' && cc -I/to/h -Wl,-rpath,/to"},
      {"file:///a b/c/x", "file:///to/x"},
      {"/a b/cd /a b/c.old /x/a b/c $(X)/a b/c", "/a b/cd /a b/c.old /x/a b/c $(X)/a b/c"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_string_equal(paths_moved(cases[i].key, "/a b/c", "/to"), cases[i].value);
}

static void nothing_in_a_copy_leads_back(void **state) {
  (void)state;
  const char *top = scratch_folder("user"), *root = format("%s/my project's", top);
  make_directories(root);
  shell(root, "mkdir -p src _build _opam target ../beside; touch target/CACHEDIR.TAG;"
              "echo mine | tee src/data ../beside/data; cp /bin/true main; chmod -w src;"
              "ln -s src/data near; ln -s \"$PWD/src/data\" far; ln -s ../beside out;"
              "ln -s ../beside ../beside/again; ln -s /usr/bin system;"
              "echo \"cd \\\"$PWD\\\"\" >generated.sh");
  const char *before = listing(top);
  struct private_copy copy = private_copy_make(root, root);
  shell(copy.folder,
        ". generated.sh; for f in near far out/data out/again/data; do echo ours >$f; done;"
        "test ! -e _build -a ! -e target -a -L _opam -a -L system -a main -ot /bin/true");
  assert_string_equal(listing(top), before);
}

static void neighbours_that_are_named_come_along(void **state) {
  (void)state;
  const char *top = scratch_folder("user"), *root = format("%s/a/Mine", top);
  shell(top, "mkdir -p a/Mine/src a/lib a/unnamed far; touch a/common.h a/typed far/x;"
             "echo '#include \"../../common.h\"' >a/Mine/src/x.c; echo ../unnamed >a/Mine/a.md;"
             "echo 'make -C $(TOP)/../lib' >a/Mine/Makefile; echo -I../../far >a/lib/Makefile");
  const char *before = listing(top);
  struct private_copy copy = private_copy_make(root, root);
  private_copy_add_neighbours(&copy, "cat ../typed ../Mine/Makefile");
  shell(copy.folder, "rm ../{common.h,typed,lib/Makefile,Mine/Makefile,../far/x};"
                     "test ! -e ../unnamed");
  assert_string_equal(listing(top), before);
}

static void a_command_gets_the_users_variables(void **state) {
  (void)state;
  const char *root = scratch_folder("user");
  setenv("BUILD_DIR", format("%s/out", root), 1);
  environment_set_apart();
  assert_null(getenv("BUILD_DIR"));
  struct list variables = environment_of_user("");
  setenv("OURS", "yes", 1);
  struct private_copy copy = private_copy_make(root, root);
  struct outcome outcome = process_run(
      private_copy_process(&copy, LIST("sh", "-c", "printf %s $BUILD_DIR$OURS"), &variables));
  assert_string_equal(outcome.output, format("%s/out", copy.root));
}

static void a_mirror_undoes_every_change(void **state) {
  (void)state;
  const char *saved = scratch_folder("saved"), *used = scratch_folder("used");
  shell(saved, "mkdir a b; echo 1 | tee a/x b/y c d e; touch -d 2001-01-01 c; ln -s c link");
  mirror(saved, used);
  shell(used, "rm -r a d; echo 2 | tee a c .new; mkdir -p d/e; chmod 500 d b e; ln -sf e link");
  mirror(saved, used);
  assert_string_equal(listing(used), listing(saved));
  assert_string_equal(shell(used, "cat c"), "1");
}

static void the_root_is_that_of_the_workspace(void **state) {
  (void)state;
  const char *top = scratch_folder("user");
  shell(top, "mkdir -p a/.git a/b/_build/c d/e/f; touch a/b/dune-project d/{,e/}dune-project");
  static const struct pair cases[] = {
      {"a/b", "a"}, {"d/e/f", "d"}, {"a/b/_build/c", "a/b/_build/c"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_string_equal(project_root(format("%s/%s", top, cases[i].key)),
                        format("%s/%s", top, cases[i].value));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_whole_paths_move),
                                     cmocka_unit_test(nothing_in_a_copy_leads_back),
                                     cmocka_unit_test(neighbours_that_are_named_come_along),
                                     cmocka_unit_test(a_command_gets_the_users_variables),
                                     cmocka_unit_test(a_mirror_undoes_every_change),
                                     cmocka_unit_test(the_root_is_that_of_the_workspace)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
