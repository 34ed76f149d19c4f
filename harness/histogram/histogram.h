/* A log-linear histogram of nanoseconds. Values under 256 are exact; above that each power of two
 * has 128 buckets, so a reported value is never under the true one nor 0.8% over it.
 *
 * A zeroed struct is empty. It takes 36 KiB and owns no other memory. One thread writes at a time.
 */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
  HISTOGRAM_PRECISION_BITS = 7,
  HISTOGRAM_RANGE_BITS = 42, /* 73 minutes; greater values share the last bucket */
  HISTOGRAM_BUCKETS = (HISTOGRAM_RANGE_BITS - HISTOGRAM_PRECISION_BITS + 1)
                      << HISTOGRAM_PRECISION_BITS,
};

struct histogram {
  uint64_t count, sum, min, max; /* exact; all 0 when empty */
  uint64_t buckets[HISTOGRAM_BUCKETS];
};

void histogram_record(struct histogram *histogram, uint64_t value);

/* The least and the greatest value that a bucket counts. */
uint64_t histogram_bucket_low(int bucket);
uint64_t histogram_bucket_high(int bucket);

/* The value that `percent` (0 to 100) of the samples do not exceed; 0 when empty. */
uint64_t histogram_percentile(const struct histogram *histogram, double percent);
double histogram_mean(const struct histogram *histogram);

/* {"count":N,"sum":N,"min":N,"max":N,"buckets":[[least value,count],...]}, a new reference. */
json_t *histogram_to_json(const struct histogram *histogram);

/* Replaces *histogram. Returns false, leaving it empty, if the JSON is malformed or its figures
 * contradict each other. */
bool histogram_from_json(struct histogram *histogram, const json_t *json);

/* HdrHistogram's percentile text format (.hgrm), with values divided by `unit`. */
void histogram_write_percentiles(const struct histogram *histogram, double unit, FILE *out);

#endif
