/* Seeded simulations of a noisy machine, on which the true answer is known. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdbool.h>

#include "driver/analyse/comparison.h"
#include "driver/base/base.h"

enum { MOST_ROUNDS = 48, STRATEGIES = 16 };

struct machine {
  struct random random;
  double noise;    /* the typical relative delay of one process */
  double slowness; /* drifts from each process to the next */
};

static double between(struct machine *machine, double low, double high) {
  return low + (high - low) * random_unit(&machine->random);
}

/* Noise only ever adds time: exponentially, and now and then a stall of twenty times as much. */
static double run_once(struct machine *machine, double cost) {
  machine->slowness *= 1 + machine->noise * between(machine, -0.1, 0.12);
  double delay = -log(1 - random_unit(&machine->random));
  if (random_unit(&machine->random) < 0.03)
    delay *= 20;
  return cost * machine->slowness * (1 + machine->noise * delay);
}

/* One case on a machine of unknown speed. Strategy 0 is the baseline; the last costs `extra` times
 * what it did. */
static void run_case(struct machine *machine, size_t rounds, double extra,
                     double ratios[STRATEGIES][MOST_ROUNDS]) {
  machine->slowness = between(machine, 0.5, 2);
  for (size_t round = 0; round < rounds; round++) {
    size_t order[STRATEGIES];
    double times[STRATEGIES];
    random_permutation(&machine->random, order, STRATEGIES);
    for (size_t i = 0; i < STRATEGIES; i++)
      times[order[i]] = run_once(machine, (1 + 0.25 * (double)order[i]) *
                                              (order[i] == STRATEGIES - 1 ? extra : 1));
    for (size_t i = 0; i < STRATEGIES; i++)
      ratios[i][round] = times[i] / times[0];
  }
}

static void intervals_cover_the_true_ratio_and_no_more(void **state) {
  (void)state;
  enum { TRIALS = 4000 };
  static const size_t round_counts[] = {6, 7, 8, 9, 12, 20, 40};
  struct machine machine = {.random = {1}, .noise = 0.2};
  for (size_t i = 0; i < COUNT_OF(round_counts); i++) {
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      double ratios[STRATEGIES][MOST_ROUNDS];
      run_case(&machine, round_counts[i], 1, ratios);
      struct estimate ratio = median_estimate(ratios[2], round_counts[i], USUAL_RISK);
      covered += ratio.low <= 1.5 && 1.5 <= ratio.high;
    }
    print_message("# %zu rounds: %.1f%% covered\n", round_counts[i], 100.0 * covered / TRIALS);
    assert_in_range(covered, TRIALS * 93 / 100, TRIALS * 97 / 100);
  }
}

/* Three to five rounds, also where only one of the two programs is noisy, which skews the ratio. */
static void few_timed_rounds_cover_the_true_ratio(void **state) {
  (void)state;
  enum { TRIALS = 4000 };
  struct machine machine = {.random = {5}, .noise = 0.2};
  double median_delay = 1 + machine.noise * 0.7224; /* solves .97 e^-x + .03 e^(-x/20) = 1/2 */
  for (size_t rounds = ROUNDS_FOR_INTERVAL; rounds < 6; rounds++) {
    int covered = 0, covered_skewed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      double ratios[STRATEGIES][MOST_ROUNDS], skewed[MOST_ROUNDS];
      run_case(&machine, rounds, 1, ratios);
      for (size_t i = 0; i < rounds; i++)
        skewed[i] = run_once(&machine, 1) / machine.slowness / median_delay;
      struct estimate ratio = time_estimate(ratios[2], rounds, USUAL_RISK);
      covered += ratio.low <= 1.5 && 1.5 <= ratio.high;
      ratio = time_estimate(skewed, rounds, USUAL_RISK);
      covered_skewed += ratio.low <= 1 && 1 <= ratio.high;
    }
    print_message("# %zu rounds: %.1f%% covered, %.1f%% if skewed\n", rounds,
                  100.0 * covered / TRIALS, 100.0 * covered_skewed / TRIALS);
    assert_in_range(covered, TRIALS * 95 / 100, TRIALS * 99 / 100);
    assert_in_range(covered_skewed, TRIALS * 93 / 100, TRIALS * 99 / 100);
  }
  assert_false(has_interval(time_estimate((double[]){1, 1}, 2, USUAL_RISK)));
  assert_false(has_interval(time_estimate((double[]){1, 0, 1}, 3, USUAL_RISK)));
}

/* The share of trials that end with a verdict on a ratio that is exactly at its bound, and so with
 * a wrong one. The rounds double up to 48 for as long as the interval includes the bound. */
static double wrong_verdicts(size_t planned, bool allowing_for_looks) {
  enum { TRIALS = 4000 };
  struct machine machine = {.random = {4}, .noise = 0.2};
  int wrong = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    double ratios[STRATEGIES][MOST_ROUNDS];
    run_case(&machine, MOST_ROUNDS, 1, ratios);
    bool settled = false;
    for (size_t rounds = planned; rounds <= MOST_ROUNDS && !settled; rounds *= 2) {
      struct estimate ratio = time_estimate(
          ratios[2], rounds, allowing_for_looks ? risk_of_look(rounds, planned) : USUAL_RISK);
      assert_true(has_interval(ratio));
      settled = ratio.low > 1.5 || ratio.high < 1.5;
    }
    wrong += settled;
  }
  print_message("# from %zu rounds, %s for the looks: %.1f%% wrong\n", planned,
                allowing_for_looks ? "allowing" : "not allowing", 100.0 * wrong / TRIALS);
  return (double)wrong / TRIALS;
}

static void more_rounds_for_an_open_verdict_keep_the_risk(void **state) {
  (void)state;
  assert_true(wrong_verdicts(3, true) < USUAL_RISK);
  assert_true(wrong_verdicts(6, true) < USUAL_RISK);
  assert_true(wrong_verdicts(6, false) > 2 * USUAL_RISK);
  double total = 0;
  for (size_t rounds = 6; rounds <= 6 << 20; rounds *= 2)
    total += risk_of_look(rounds, 6);
  assert_float_equal(total, USUAL_RISK, 1e-6);
}

static void few_rounds_give_a_median_and_no_interval(void **state) {
  (void)state;
  assert_true(isnan(median_estimate(NULL, 0, USUAL_RISK).value));
  struct estimate four = median_estimate((double[]){9, 1, 2, 4}, 4, USUAL_RISK);
  struct estimate five = median_estimate((double[]){9, 1, 2, 4, 7}, 5, USUAL_RISK);
  assert_true(four.value == 3 && five.value == 4 && five.n == 5);
  assert_true(isnan(four.low) && isnan(five.low) && isnan(five.high));
}

/* The outer pair covers 62/64 and the next 50/64, so the ends move in by 5/14 of the gap. */
static void six_rounds_interpolate_between_the_outer_pairs(void **state) {
  (void)state;
  struct estimate six = median_estimate((double[]){14, 0, 20, 30, 40, 68}, 6, USUAL_RISK);
  assert_float_equal(six.low, 5, 1e-4);
  assert_float_equal(six.high, 58, 1e-4);
}

static void critical_values_match_the_tables(void **state) {
  (void)state;
  assert_float_equal(student_critical_value(0.05, 1), 12.706, 1e-3);
  assert_float_equal(student_critical_value(0.05, 2), 4.303, 1e-3);
  assert_float_equal(student_critical_value(0.01, 5), 4.032, 1e-3);
  assert_float_equal(student_critical_value(0.001, 10), 4.587, 1e-3);
  assert_float_equal(student_critical_value(0.05, 1000), 1.962, 1e-3);
}

/* How many of `trials` pairs of runs show a regression past the threshold. */
static int count_alarms(int trials, size_t cases, size_t rounds, double noise, double extra,
                        double threshold) {
  struct machine first = {.random = {2}, .noise = noise}, second = {.random = {3}};
  int alarms = 0;
  for (int trial = 0; trial < trials; trial++) {
    bool alarm = false;
    second.noise = noise * between(&second, 0.5, 2);
    for (size_t c = 0; c < cases; c++) {
      double before[STRATEGIES][MOST_ROUNDS], after[STRATEGIES][MOST_ROUNDS];
      run_case(&first, rounds, 1, before);
      run_case(&second, rounds, c == 0 ? extra : 1, after);
      for (size_t i = 1; i < STRATEGIES; i++)
        alarm |=
            change_estimate(before[i], rounds, after[i], rounds, cases * (STRATEGIES - 1)).low >
            1 + threshold;
    }
    alarms += alarm;
  }
  print_message("# %zu cases, %zu rounds, slower by %g: %d alarms in %d\n", cases, rounds, extra,
                alarms, trials);
  return alarms;
}

static void runs_of_the_same_code_pass_19_times_in_20(void **state) {
  (void)state;
  assert_in_range(count_alarms(1000, 1, 6, 0.2, 1, 0), 0, 50);
  assert_in_range(count_alarms(300, 20, 6, 0.2, 1, 0), 0, 15);
  assert_in_range(count_alarms(300, 3, 20, 0.02, 1, 0), 0, 15);
  assert_in_range(count_alarms(500, 3, 2, 0.2, 1, 0), 0, 25);
}

static void a_real_regression_is_caught(void **state) {
  (void)state;
  assert_in_range(count_alarms(200, 3, 12, 0.01, 1.3, 0.05), 180, 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(intervals_cover_the_true_ratio_and_no_more),
      cmocka_unit_test(few_timed_rounds_cover_the_true_ratio),
      cmocka_unit_test(more_rounds_for_an_open_verdict_keep_the_risk),
      cmocka_unit_test(few_rounds_give_a_median_and_no_interval),
      cmocka_unit_test(six_rounds_interpolate_between_the_outer_pairs),
      cmocka_unit_test(critical_values_match_the_tables),
      cmocka_unit_test(runs_of_the_same_code_pass_19_times_in_20),
      cmocka_unit_test(a_real_regression_is_caught),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
