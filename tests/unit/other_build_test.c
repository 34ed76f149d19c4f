#include "driver/plan/plan.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void a_checkout_lies_in_no_outer_workspace(void **state) {
  (void)state;
  const char *top = real_path(mkdtemp(copy("/tmp/other_build_XXXXXX")));
  const char *script = "git init -q && touch dune-project && git add . && mkdir cache && "
                       "git -c user.name=test -c user.email=test@example.org commit -q -m first";
  struct outcome made = process_run((struct process){
      .argv = LIST("sh", "-c", script),
      .environment = LIST("GIT_CONFIG_GLOBAL=/dev/null", "GIT_DIR", "GIT_INDEX_FILE"),
      .directory = top});
  assert_true(outcome_ok(&made));
  struct project today = {
      .folder = top, .build = "dune build", .run = "./main", .input = "", .against = "HEAD"};
  struct project other =
      other_build_project(&today, other_build_find(&today), format("%s/cache", top));
  remove_tree(top);
  assert_true(folder_has(other.folder, "dune-project"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_checkout_lies_in_no_outer_workspace)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
