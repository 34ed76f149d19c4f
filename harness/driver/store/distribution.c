#include "driver/store/store.h"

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

bool distribution_add(struct distribution *all, const struct histogram *part, uint32_t round,
                      uint32_t host) {
  if (part->count > UINT64_MAX - all->count || part->sum > UINT64_MAX - all->sum)
    return false;
  if (all->count == 0 || part->min < all->min)
    all->min = part->min;
  all->max = MAX(all->max, part->max);
  all->count += part->count;
  all->sum += part->sum;

  enum { MOST_BYTES_A_BUCKET = 12 };
  unsigned char bytes[HISTOGRAM_BUCKETS * MOST_BYTES_A_BUCKET], *end = bytes;
  for (int bucket = 0, last = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
    if (part->buckets[bucket]) {
      end = put_number(end, bucket - last);
      end = put_number(end, part->buckets[bucket]);
      last = bucket;
    }
  size_t size = end - bytes;
  unsigned char *buckets = memcpy(allocate(size, 1), bytes, size);
  *PUSH(all->rounds, all->round_count) =
      (struct packed){round, host, part->count, part->max, buckets, size};
  return true;
}

void distribution_total(const struct distribution *all, struct histogram *total) {
  *total = (struct histogram){all->count, all->sum, all->min, all->max, {0}};
  for (const struct packed *part = all->rounds; part < all->rounds + all->round_count; part++)
    for (size_t position = 0, bucket = 0; position < part->size;) {
      bucket += take_number(part->buckets, &position);
      total->buckets[bucket] += take_number(part->buckets, &position);
    }
}

uint64_t packed_percentile(const struct packed *part, double percent) {
  /* The factor keeps 99.9% of 1,000 from being rounded up to 1,000. */
  double rank = fmax(1, percent / 100 * (double)part->count * (1 - 1e-15));
  for (size_t position = 0, bucket = 0, covered = 0; position < part->size;) {
    bucket += take_number(part->buckets, &position);
    covered += take_number(part->buckets, &position);
    if ((double)covered >= rank && position < part->size)
      return histogram_bucket_high((int)bucket);
  }
  return part->max;
}

bool is_quotable(const struct distribution *all, double percent) {
  return percent == 100 ||
         (double)all->count * (100 - percent) / 100 + 1e-6 >= SAMPLES_BEYOND_PERCENTILE;
}
