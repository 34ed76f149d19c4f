#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "histogram/histogram.h"

enum { SEEDS = 100, MAX_SAMPLES = 3000 };

static uint64_t samples[MAX_SAMPLES];
static struct histogram whole, other;

static int ascending(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

/* Fills `whole` with values from a nanosecond to over an hour, and leaves them in `samples`. */
static size_t draw(int seed) {
  unsigned short state[3] = {seed, 0x9e37, seed * 7919};
  size_t count = 1 + nrand48(state) % MAX_SAMPLES;
  int bits = 1 + seed % HISTOGRAM_RANGE_BITS;
  whole = (struct histogram){0};
  for (size_t i = 0; i < count; i++) {
    samples[i] = (uint64_t)(erand48(state) * (double)(2ULL << nrand48(state) % bits));
    histogram_record(&whole, samples[i]);
  }
  return count;
}

static void percentiles_are_within_one_percent_of_sorted_samples(void **state) {
  (void)state;
  for (int seed = 0; seed < SEEDS; seed++) {
    size_t count = draw(seed);
    qsort(samples, count, sizeof *samples, ascending);
    for (size_t permille = 1; permille <= 1000; permille += permille < 980 ? 11 : 1) {
      uint64_t exact = samples[(permille * count + 999) / 1000 - 1];
      assert_in_range(histogram_percentile(&whole, (double)permille / 10), exact,
                      exact + exact / 100);
    }
    assert_int_equal(whole.min, samples[0]);
    assert_int_equal(histogram_percentile(&whole, 100), samples[count - 1]);
  }
}

static void each_bucket_counts_its_own_bounds(void **state) {
  (void)state;
  whole = (struct histogram){0};
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
    histogram_record(&whole, histogram_bucket_low(i));
    histogram_record(&whole, histogram_bucket_high(i));
    assert_int_equal(whole.buckets[i], 2);
  }
  histogram_record(&whole, INT64_MAX);
  assert_int_equal(histogram_percentile(&whole, 100), INT64_MAX);
}

static void json_round_trips(void **state) {
  (void)state;
  whole = (struct histogram){0};
  for (int seed = 0; seed < SEEDS; draw(seed++)) {
    json_t *json = histogram_to_json(&whole);
    assert_true(histogram_from_json(&other, json));
    assert_memory_equal(&other, &whole, sizeof whole);
    json_decref(json);
  }
}

static void contradictory_json_is_refused(void **state) {
  (void)state;
  static const char *const texts[] = {
      "[]",
      "{\"count\":1,\"sum\":5,\"min\":5,\"max\":5}",
      "{\"count\":2,\"sum\":5,\"min\":5,\"max\":5,\"buckets\":[[5,1]]}",
      "{\"count\":1,\"sum\":5,\"min\":5,\"max\":5,\"buckets\":[[6,1]]}",
      "{\"count\":1,\"sum\":5,\"min\":6,\"max\":5,\"buckets\":[[5,1]]}",
      "{\"count\":1,\"sum\":5,\"min\":5,\"max\":5,\"buckets\":[[5,2],[5,-1]]}",
      "{\"count\":1,\"sum\":5,\"min\":5,\"max\":5,\"buckets\":[[\"5\",1]]}",
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    json_t *json = json_loads(texts[i], 0, NULL);
    assert_non_null(json);
    assert_false(histogram_from_json(&other, json));
    assert_int_equal(other.count, 0);
    json_decref(json);
  }
}

static void percentile_text_has_hdrhistogram_rows(void **state) {
  (void)state;
  whole = (struct histogram){0};
  for (int i = 1; i <= 100; i++)
    histogram_record(&whole, i);
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  histogram_write_percentiles(&whole, 10, out);
  fclose(out);
  assert_non_null(strstr(text, "       Value     Percentile TotalCount 1/(1-Percentile)\n\n"));
  assert_non_null(strstr(text, "       5.000 0.500000000000         50           2.00\n"));
  assert_non_null(strstr(text, "       7.500 0.750000000000         75           4.00\n"));
  assert_non_null(strstr(text, "      10.000 1.000000000000        100\n"
                               "#[Mean    =        5.050, StdDeviation   =        2.887]\n"
                               "#[Max     =       10.000, Total count    =          100]\n"));
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(percentiles_are_within_one_percent_of_sorted_samples),
      cmocka_unit_test(each_bucket_counts_its_own_bounds),
      cmocka_unit_test(json_round_trips),
      cmocka_unit_test(contradictory_json_is_refused),
      cmocka_unit_test(percentile_text_has_hdrhistogram_rows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
