#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "driver/analyse/analysis.h"

/* The compilers of a case share their rounds, so all may get more or none. */
static void a_claim_on_the_second_compiler_keeps_the_spare_rounds_of_both(void **state) {
  (void)state;
  struct toolchain toolchains[] = {{"old", .version = "4.13.1"}, {"new", .version = "5.3.0"}};
  struct section claim = {"claim fast", .where = "mine.ini:1"};
  section_set(&claim, "test", "a / b < 1", "mine.ini:2");
  section_set(&claim, "workload", "claimed", "mine.ini:3");
  section_set(&claim, "compiler", "5", "mine.ini:4");
  struct plan plan = {
      .toolchains = toolchains, .toolchain_count = 2, .claims = {&claim, 1}, .study = "common"};
  for (int i = 0; i < 4; i++)
    *PUSH(plan.cases, plan.case_count) = (struct run_case){
        toolchains[i / 2].label, i % 2 ? "claimed" : "other", "", "", .baseline = "",
        .most_rounds = 18};
  keep_spare_rounds_for_claims(&plan);
  for (int i = 0; i < 4; i++)
    assert_int_equal(plan.cases[i].most_rounds, i % 2 ? 18 : 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_claim_on_the_second_compiler_keeps_the_spare_rounds_of_both)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
