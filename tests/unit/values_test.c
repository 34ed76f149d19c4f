#include "driver/base/base.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void assert_values(const char *text, const char *expected) {
  struct list values = {0};
  assert_null(read_values(text, &values));
  char *joined = list_join(&values, "|");
  assert_string_equal(joined, expected);
}

static void assert_refused(const char *text, const char *words) {
  struct list values = {0};
  const char *error = read_values(text, &values);
  if (!error || !strstr(error, words))
    fail_msg("'%s' gave: %s", text, error ? error : "no error");
}

static void numbers_become_plain(void **state) {
  (void)state;
  assert_values("10_000, 1e6, 2.5E3, +7, -3, 0.50, .25, 1e-7, -0.0",
                "10000|1000000|2500|7|-3|0.5|0.25|1e-07|0");
  assert_values("999_999_999_999_999", "999999999999999");
  assert_values(" 1 ,1.0,, 2, ", "1|2");
}

static void words_stay_as_they_are(void **state) {
  (void)state;
  assert_values("caller, 1O, 1_, 1e, 0x10, nan, 1 2, ../trace",
                "caller|1O|1_|1e|0x10|nan|1 2|../trace");
}

static void ranges_include_both_ends(void **state) {
  (void)state;
  assert_values("1..3, 10 .. 1e3 * 10", "1|2|3|10|100|1000");
  assert_values("0..10+4", "0|4|8");
  assert_values("1e+1..3e+1+1e1", "10|20|30");
  assert_values("-0.3..0.3+0.1", "-0.3|-0.2|-0.1|0|0.1|0.2|0.3");
  assert_values("0.001..1*10", "0.001|0.01|0.1|1");
  assert_values("5..5", "5");
}

static void faults_are_named(void **state) {
  (void)state;
  assert_refused(" , ", "missing");
  assert_refused("3..1", "backwards");
  assert_refused("1..9+0", "never ends");
  assert_refused("1..9*1", "never ends");
  assert_refused("0..9*2", "never ends");
  assert_refused("1..", "not a range");
  assert_refused("1...5", "not a range");
  assert_refused("1..9-1", "not a range");
  assert_refused("1e15", "too large");
  assert_refused("1..1e999", "too large");
  assert_refused("1,000", "1_000");
  assert_refused("1..10001", "limit");
  assert_refused("1..2+1e-300", "limit");
}

static void random_ranges_agree_with_a_loop(void **state) {
  (void)state;
  struct random random = {1};
  for (int trial = 0; trial < 3000; trial++) {
    bool multiplies = trial % 2;
    long long first = 1 + random_below(&random, 1000), step = 2 + random_below(&random, 9);
    long long last = first;
    for (uint64_t steps = random_below(&random, 11); steps > 0; steps--)
      last = multiplies ? last * step : last + step;
    /* On a value, just short of it, or just past it. */
    last += (long long)random_below(&random, 3) - (last > first);
    struct list expected = {0};
    for (long long value = first; value <= last; value = multiplies ? value * step : value + step)
      list_add_format(&expected, "%lld", value);
    char *text = format("%lld..%lld%c%lld", first, last, multiplies ? '*' : '+', step);
    char *joined = list_join(&expected, "|");
    assert_values(text, joined);
  }
}

static char *random_text(struct random *random) {
  static const char *const pieces[] = {
      "0", "1", "2", "7", "9", "10", "1e14", "e-320", ".",    "..",   "..",  ",",  " ",
      "_", "+", "*", "-", "e", "x",  "\t",   "%s",    "\xff", "e999", "nan", "0.1"};
  struct list chosen = {0};
  for (uint64_t count = random_below(random, 9); count > 0; count--)
    list_add(&chosen, pieces[random_below(random, COUNT_OF(pieces))]);
  char *text = list_join(&chosen, "");
  return text;
}

/* Any text is refused, or gives a bounded list that reads back as itself. */
static void random_text_is_refused_or_stable(void **state) {
  (void)state;
  struct random random = {2};
  int accepted = 0, refused = 0;
  for (int trial = 0; trial < 40000; trial++) {
    struct list values = {0};
    const char *text = random_text(&random), *error = read_values(text, &values);
    double number;
    if (read_number(text, &number))
      assert_true(fabs(number) < NUMBER_LIMIT);
    if (!error) {
      assert_in_range(values.count, 1, MAX_VALUES);
      char *again = list_join(&values, ","), *expected = list_join(&values, "|");
      assert_values(again, expected);
    }
    accepted += !error;
    refused += !!error;
  }
  assert_true(accepted > 5000 && refused > 5000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_become_plain),
      cmocka_unit_test(words_stay_as_they_are),
      cmocka_unit_test(ranges_include_both_ends),
      cmocka_unit_test(faults_are_named),
      cmocka_unit_test(random_ranges_agree_with_a_loop),
      cmocka_unit_test(random_text_is_refused_or_stable),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
