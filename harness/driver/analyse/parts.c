#include "driver/analyse/analysis.h"

/* Medians of different rounds do not compare, so a time is its ratio × the baseline's median. */
static double comparable_time(const struct cell *cell) {
  const struct cell *baseline = case_cell(cell->of, cell->of->baseline);
  double time = baseline_ratio(cell, "cpu_time").value * cell_median(baseline, "cpu_time").value;
  return isnan(time) ? cell_median(cell, "cpu_time").value : time;
}

struct parts parts_of(const struct cell *cell) {
  double user = cell_median(cell, "user_time").value;
  double system = cell_median(cell, "system_time").value;
  double sampled = 1 - cell_median(cell, share_names[PART_KERNEL]).value;
  struct parts parts = {.total = isnan(sampled) ? NAN : comparable_time(cell)};
  double in_user = parts.total * user / (user + system);
  for (enum time_part part = 0; part < PART_KERNEL; part++)
    parts.seconds[part] = in_user * cell_median(cell, share_names[part]).value / sampled;
  parts.seconds[PART_KERNEL] = parts.total - in_user;
  return parts;
}
