#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "driver/base/random.h"
#include "driver/figures/axis.h"
#include "driver/figures/style.h"
#include "driver/results/wording.h"

static struct list our_strategies(void) {
  return list_split("ocaml control ocaml_ref gc local global generational naive_list dll_boxroot "
                    "boxed boxroot boxroot_classic boxroot_unsafe boxroot_remote rem_boxroot "
                    "bitmap_boxroot cardroot",
                    " ");
}

static const char *look_of(const char *strategy, const struct list *all) {
  struct style style = style_of(strategy, all);
  return format("%06x %d", style.colour, style.marker);
}

static void no_two_strategies_look_alike(void **state) {
  (void)state;
  struct list all = our_strategies(), looks = {0};
  for (int i = 0; i < 30; i++)
    list_add_format(&all, "outside%d", i);
  for (size_t i = 0; i < all.count; i++)
    list_add_new(&looks, look_of(all.items[i], &all));
  assert_int_equal(looks.count, all.count);
}

static void a_look_does_not_depend_on_the_company(void **state) {
  (void)state;
  struct list few = LIST("mine", "boxroot"), many = our_strategies();
  list_add(&many, "mine");
  for (size_t i = 0; i < few.count; i++)
    assert_string_equal(look_of(few.items[i], &few), look_of(few.items[i], &many));
}

static void an_axis_holds_its_values_and_has_ticks(void **state) {
  (void)state;
  struct random random = {1};
  for (int trial = 0; trial < 5000; trial++) {
    double least = trial % 7 ? pow(10, 20 * random_unit(&random) - 8) : 0;
    double greatest = (trial % 5 ? least : 1 + least) * pow(10, 8 * pow(random_unit(&random), 4));
    struct axis axis = {.unit = "ns", .scale = trial % 3};
    axis_fit(&axis, (double[]){least, greatest}, 2, 200 + trial % 600, 56);
    assert_true(axis.min < axis.max && greatest <= axis.max);
    assert_true(axis.log ? axis.min > 0 && (least == 0 || axis.min <= least) : axis.min == 0);
    assert_in_range(axis.tick_count, 2, MAX_TICKS - 1);
  }
}

static void quantities_have_three_digits_and_a_unit(void **state) {
  (void)state;
  assert_string_equal(quantity(0.00125, "s"), "1.25 ms");
  assert_string_equal(quantity(999.7, "ns"), "1.00 µs");
  assert_string_equal(quantity(16384, "bytes"), "16.4 kB");
  assert_string_equal(quantity(1077, "count"), "1077");
  assert_string_equal(quantity(22.1e6, "count"), "22.1 M");
  assert_string_equal(quantity(0.5, "share"), "50.0%");
  assert_string_equal(quantity(NAN, "ns"), "");
  assert_string_equal(ratio_text((struct estimate){6, 1.01, 1.002, 1.02}), "1.010 [1.002, 1.020]");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_two_strategies_look_alike),
      cmocka_unit_test(a_look_does_not_depend_on_the_company),
      cmocka_unit_test(an_axis_holds_its_values_and_has_ticks),
      cmocka_unit_test(quantities_have_three_digits_and_a_unit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
