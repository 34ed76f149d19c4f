#include "histogram.h"

#include <math.h>
#include <string.h>

enum { SUB_BUCKETS = 1 << HISTOGRAM_PRECISION_BITS };

static int bucket_of(uint64_t value) {
  if (value >> HISTOGRAM_RANGE_BITS)
    return HISTOGRAM_BUCKETS - 1;
  int shift = 63 - __builtin_clzll(value | SUB_BUCKETS) - HISTOGRAM_PRECISION_BITS;
  return shift * SUB_BUCKETS + (int)(value >> shift);
}

uint64_t histogram_bucket_low(int bucket) {
  int shift = bucket < SUB_BUCKETS ? 0 : bucket / SUB_BUCKETS - 1;
  return (uint64_t)(bucket - shift * SUB_BUCKETS) << shift;
}

uint64_t histogram_bucket_high(int bucket) { return histogram_bucket_low(bucket + 1) - 1; }

static void widen(struct histogram *histogram, uint64_t min, uint64_t max) {
  if (histogram->count == 0 || min < histogram->min)
    histogram->min = min;
  if (max > histogram->max)
    histogram->max = max;
}

void histogram_record(struct histogram *histogram, uint64_t value) {
  widen(histogram, value, value);
  histogram->count++;
  histogram->sum += value;
  histogram->buckets[bucket_of(value)]++;
}

/* The value reported for the sample of that rank, and how many samples do not exceed it. */
static uint64_t value_at(const struct histogram *histogram, double percent, uint64_t *covered) {
  /* The factor keeps 99.9% of 1,000 from being rounded up to 1,000. */
  double rank = fmax(1, percent / 100 * (double)histogram->count * (1 - 1e-15));
  *covered = 0;
  for (int i = bucket_of(histogram->min), last = bucket_of(histogram->max); i < last; i++) {
    *covered += histogram->buckets[i];
    if ((double)*covered >= rank)
      return histogram_bucket_high(i);
  }
  *covered = histogram->count;
  return histogram->max;
}

uint64_t histogram_percentile(const struct histogram *histogram, double percent) {
  uint64_t covered;
  return value_at(histogram, percent, &covered);
}

double histogram_mean(const struct histogram *histogram) {
  return histogram->count ? (double)histogram->sum / (double)histogram->count : 0;
}

json_t *histogram_to_json(const struct histogram *histogram) {
  json_t *buckets = json_array();
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
    if (histogram->buckets[i])
      json_array_append_new(buckets, json_pack("[II]", (json_int_t)histogram_bucket_low(i),
                                               (json_int_t)histogram->buckets[i]));
  return json_pack("{sI sI sI sI so}", "count", (json_int_t)histogram->count, "sum",
                   (json_int_t)histogram->sum, "min", (json_int_t)histogram->min, "max",
                   (json_int_t)histogram->max, "buckets", buckets);
}

static bool read_json(struct histogram *histogram, const json_t *json) {
  json_int_t count, sum, min, max;
  json_t *buckets, *pair;
  if (json_unpack((json_t *)json, "{sI sI sI sI so}", "count", &count, "sum", &sum, "min", &min,
                  "max", &max, "buckets", &buckets) ||
      !json_is_array(buckets) || count < 0 || sum < 0 || min < 0 || max < min ||
      (count == 0 && (sum || max)))
    return false;
  histogram->count = count;
  histogram->sum = sum;
  histogram->min = min;
  histogram->max = max;

  size_t index;
  json_array_foreach (buckets, index, pair) {
    json_int_t value, samples;
    if (json_unpack(pair, "[II!]", &value, &samples) || value < 0 || samples < 0 || samples > count)
      return false;
    int bucket = bucket_of(value);
    if (bucket < bucket_of(min) || bucket > bucket_of(max))
      return false;
    histogram->buckets[bucket] += samples;
    count -= samples;
  }
  return count == 0;
}

bool histogram_from_json(struct histogram *histogram, const json_t *json) {
  memset(histogram, 0, sizeof *histogram);
  if (read_json(histogram, json))
    return true;
  memset(histogram, 0, sizeof *histogram);
  return false;
}

static double standard_deviation(const struct histogram *histogram) {
  double mean = histogram_mean(histogram), squares = 0;
  for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
    double middle = (double)(histogram_bucket_low(i) + histogram_bucket_high(i)) / 2;
    squares += (double)histogram->buckets[i] * (middle - mean) * (middle - mean);
  }
  return histogram->count ? sqrt(squares / (double)histogram->count) : 0;
}

void histogram_write_percentiles(const struct histogram *histogram, double unit, FILE *out) {
  enum { ROWS_PER_HALVING = 5 };
  fprintf(out, "%12s %14s %10s %14s\n\n", "Value", "Percentile", "TotalCount", "1/(1-Percentile)");
  uint64_t covered = 0;
  for (int row = 0; covered < histogram->count; row++) {
    double step = (double)(row % ROWS_PER_HALVING) / (2 * ROWS_PER_HALVING);
    double beyond = ldexp(1 - step, -(row / ROWS_PER_HALVING));
    uint64_t value = value_at(histogram, 100 * (1 - beyond), &covered);
    fprintf(out, "%12.3f %2.12f %10ju %14.2f\n", (double)value / unit, 1 - beyond,
            (uintmax_t)covered, 1 / beyond);
  }
  double max = (double)histogram->max / unit;
  if (histogram->count)
    fprintf(out, "%12.3f %2.12f %10ju\n", max, 1.0, (uintmax_t)histogram->count);
  fprintf(out, "#[Mean    = %12.3f, StdDeviation   = %12.3f]\n", histogram_mean(histogram) / unit,
          standard_deviation(histogram) / unit);
  fprintf(out, "#[Max     = %12.3f, Total count    = %12ju]\n", max, (uintmax_t)histogram->count);
  fprintf(out, "#[Buckets = %12d, SubBuckets     = %12d]\n", HISTOGRAM_BUCKETS / SUB_BUCKETS - 1,
          2 * SUB_BUCKETS);
}
