#include "census.h"

#include "measurements.h"
#include "probe/clock.h"

struct curve {
  struct point *points;
  size_t count;
};

static uint64_t origin, census_count, census_time, peak_bytes;
static struct curve occupancy, bytes_per_root;

/* A census that the workload asked for outranks those of major cycles. */
static struct boxroot_census reported;
static bool has_census, was_asked_for;

static void extend(struct curve *curve, uint64_t time, uint64_t dividend, uint64_t divisor) {
  if (divisor == 0)
    return;
  curve->points = room_for_one_more(curve->points, curve->count, sizeof *curve->points);
  curve->points[curve->count++] =
      (struct point){(double)(time - origin) / 1e9, (double)dividend / (double)divisor};
}

static int class_count(const struct boxroot_census *census) {
  int count = 0;
  while (count < BOXROOT_CENSUS_CLASSES && census->classes[count].name)
    count++;
  return count;
}

static uint64_t slots_of(const struct boxroot_census *census) {
  uint64_t slots = 0;
  for (int i = 0; i < class_count(census); i++)
    slots += census->classes[i].slots;
  return slots;
}

void census_restart(uint64_t time) {
  origin = time;
  census_count = census_time = occupancy.count = bytes_per_root.count = 0;
}

void census_take(enum boxroot_census_form form) {
  uint64_t begin = clock_now();
  struct boxroot_census census;
  boxroot_census_take(&census, form);
  if (class_count(&census) == 0)
    return;

  extend(&occupancy, begin, census.live_slots, slots_of(&census));
  extend(&bytes_per_root, begin, census.bytes, census.live_slots);
  if (census.bytes > peak_bytes)
    peak_bytes = census.bytes;
  bool asked_for = form != BOXROOT_CENSUS_APPROXIMATE;
  if (asked_for == was_asked_for ? !has_census || census.live_slots > reported.live_slots
                                 : asked_for) {
    reported = census;
    has_census = true;
    was_asked_for = asked_for;
  }
  census_count++;
  census_time += clock_now() - begin;
}

static void report_class(const struct boxroot_census_class *pools) {
#define REPORT(field, unit)                                                                        \
  probe_metric(NAME("census_%s_" #field, pools->name), unit, (double)pools->field)
  REPORT(current_pools, "count");
  REPORT(partial_pools, "count");
  REPORT(full_pools, "count");
  REPORT(empty_pools, "count");
  REPORT(live_slots, "count");
  REPORT(bytes, "bytes");
#undef REPORT
  report_quotient(NAME("census_%s_occupancy", pools->name), "ratio", pools->live_slots,
                  pools->slots);
}

static void report_occupancy_histogram(void) {
  struct point bins[BOXROOT_OCCUPANCY_BINS];
  for (int bin = 0; bin < BOXROOT_OCCUPANCY_BINS; bin++) {
    bins[bin] = (struct point){(bin + 0.5) / BOXROOT_OCCUPANCY_BINS, 0};
    for (int i = 0; i < class_count(&reported); i++)
      bins[bin].y += (double)reported.classes[i].occupancy[bin];
  }
  probe_series((struct series){"occupancy_histogram", "occupancy", "ratio", "pools"}, bins,
               BOXROOT_OCCUPANCY_BINS);
}

void census_report(void) {
  if (!has_census)
    return;
  report_note("census", reported.exact ? "exact" : "approximate");
  probe_metric("censuses", "count", (double)census_count);
  probe_metric("census_time", "ns", (double)census_time);
  probe_metric("live_roots", "count", (double)reported.live_slots);
  probe_metric("root_bytes", "bytes", (double)reported.bytes);
  probe_metric("peak_root_bytes", "bytes", (double)peak_bytes);
  if (reported.bytes_mapped != BOXROOT_NOT_MEASURED)
    probe_metric("root_bytes_mapped", "bytes", (double)reported.bytes_mapped);
  if (reported.rooted_words != BOXROOT_NOT_MEASURED)
    probe_metric("rooted_words", "words", (double)reported.rooted_words);
  report_quotient("bytes_per_root", "bytes", reported.bytes, reported.live_slots);
  report_quotient("occupancy", "ratio", reported.live_slots, slots_of(&reported));
  for (int i = 0; i < class_count(&reported); i++)
    report_class(&reported.classes[i]);

  probe_series((struct series){"occupancy", "time", "s", "ratio"}, occupancy.points,
               occupancy.count);
  probe_series((struct series){"bytes_per_root", "time", "s", "bytes"}, bytes_per_root.points,
               bytes_per_root.count);
  report_occupancy_histogram();
}
