#include "driver/store/distribution.h"

#include "driver/base/memory.h"

#include <math.h>
#include <string.h>

/* Numbers take seven bits a byte, low bits first; the top bit says that more follow. */
static unsigned char *put_number(unsigned char *out, uint64_t number) {
  for (; number >= 128; number >>= 7)
    *out++ = number | 128;
  *out++ = number;
  return out;
}

static uint64_t take_number(const unsigned char *bytes, size_t *position) {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    unsigned char byte = bytes[(*position)++];
    number |= (uint64_t)(byte & 127) << shift;
    if (byte < 128)
      return number;
  }
}

void distribution_expand(const struct distribution *distribution, struct histogram *histogram) {
  memset(histogram, 0, sizeof *histogram);
  histogram->count = distribution->count;
  histogram->sum = distribution->sum;
  histogram->min = distribution->min;
  histogram->max = distribution->max;
  for (size_t position = 0, bucket = 0; position < distribution->size;) {
    bucket += take_number(distribution->buckets, &position);
    histogram->buckets[bucket] = take_number(distribution->buckets, &position);
  }
}

bool distribution_add(struct distribution *distribution, const struct histogram *part) {
  if (part->count > UINT64_MAX - distribution->count || part->sum > UINT64_MAX - distribution->sum)
    return false;
  struct histogram total;
  distribution_expand(distribution, &total);
  histogram_merge(&total, part);

  enum { MOST_BYTES_A_BUCKET = 12 };
  unsigned char bytes[HISTOGRAM_BUCKETS * MOST_BYTES_A_BUCKET], *end = bytes;
  for (int bucket = 0, last = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
    if (total.buckets[bucket]) {
      end = put_number(put_number(end, bucket - last), total.buckets[bucket]);
      last = bucket;
    }
  size_t size = end - bytes, room = size > distribution->room ? 2 * size : distribution->room;
  unsigned char *buckets = size > distribution->room ? allocate(room, 1) : distribution->buckets;
  *distribution = (struct distribution){distribution->name, total.count, total.sum, total.min,
                                        total.max,          buckets,     size,      room};
  if (size > 0)
    memcpy(buckets, bytes, size);
  return true;
}

double quotable_percentile(const struct histogram *histogram, double percent) {
  double beyond = (double)histogram->count * (100 - percent) / 100;
  return beyond + 1e-6 < SAMPLES_BEYOND_PERCENTILE
             ? NAN
             : (double)histogram_percentile(histogram, percent);
}
