#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "driver/base/base.h"
#include "driver/present/figures/figures.h"

static struct list our_strategies(void) {
  struct list ours = names_in("harness/probe/roots", ".ini"),
              more = names_in("impl/strategies", "");
  list_extend(&ours, &more);
  return ours;
}

static const char *look_of(const char *strategy, const struct list *all) {
  struct run run = {.strategies = *all};
  for (size_t i = 0; i < all->count; i++)
    *PUSH(run.plan.strategies, run.plan.strategy_count) = strategy_read(all->items[i]);
  struct style style = style_of(&run, strategy);
  return format("%06x %d", style.colour, style.marker);
}

static void no_two_strategies_look_alike(void **state) {
  (void)state;
  struct list all = our_strategies(), looks = {0};
  assert_string_equal(look_of("boxroot", &all), "0072b2 7");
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

/* Just over half of the samples are short, so a curve that skips the median is far from it. */
static void a_curve_passes_through_the_percentiles_of_the_table(void **state) {
  (void)state;
  static struct histogram histogram;
  struct random random = {1};
  for (int i = 0; i < 20000; i++)
    histogram_record(&histogram, i < 10100 ? 29000 : 700000 + random_below(&random, 100000000));
  struct distribution distribution = {0};
  distribution_add(&distribution, &histogram, 0, 0);
  struct curve curve = {0};
  percentile_curve(&curve, &distribution);
  static const double places[][2] = {{2, 50}, {10, 90}, {100, 99}, {1000, 99.9}, {20000, 100}};
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    size_t j = 0;
    while (j < curve.count && curve.points[j].x != places[i][0])
      j++;
    assert_true(j < curve.count);
    assert_true(curve.points[j].y.value == (double)histogram_percentile(&histogram, places[i][1]));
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
  assert_string_equal(estimate_text((struct estimate){6, 3, 2.9, INFINITY}, "s"),
                      "more than 2.90 s");
  assert_true(sort_key(0.00334, "s") > sort_key(252000, "ns"));
  assert_string_equal(quantity(NAN, "ns"), "");
  assert_string_equal(ratio_text((struct estimate){6, 1.01, 1.002, 1.02}, "time"),
                      "1.010 [1.002, 1.020]");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_two_strategies_look_alike),
      cmocka_unit_test(a_look_does_not_depend_on_the_company),
      cmocka_unit_test(a_curve_passes_through_the_percentiles_of_the_table),

      cmocka_unit_test(quantities_have_three_digits_and_a_unit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
