#include "driver/results/summary.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/stats/median.h"

#include <stdlib.h>

/* The observations of one metric are those from `first` up to `end`. */
struct span {
  size_t first, end;
};

static size_t first_from(const struct cell *cell, size_t metric) {
  size_t low = 0, high = cell->observation_count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (cell->observations[middle].metric < metric)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static struct span span_of(const struct cell *cell, const char *name) {
  const struct metric *metric = cell ? run_metric(cell->run, name) : NULL;
  if (!metric)
    return (struct span){0, 0};
  size_t index = metric - cell->run->metrics;
  return (struct span){first_from(cell, index), first_from(cell, index + 1)};
}

static struct rounds room_for(struct span span) {
  return (struct rounds){allocate(1, (span.end - span.first + 1) * sizeof(double)), 0};
}

struct rounds cell_rounds(const struct cell *cell, const char *metric) {
  struct span span = span_of(cell, metric);
  struct rounds rounds = room_for(span);
  for (size_t i = span.first; cell && i < span.end; i++)
    if (!isnan(cell->observations[i].value))
      rounds.values[rounds.count++] = cell->observations[i].value;
  return rounds;
}

struct rounds paired_rounds(const struct cell *cell, const struct cell *other, const char *metric) {
  struct span ours = span_of(cell, metric), theirs = span_of(other, metric);
  struct rounds rounds = room_for(ours);
  while (cell && other && ours.first < ours.end && theirs.first < theirs.end) {
    struct observation a = cell->observations[ours.first], b = other->observations[theirs.first];
    if (a.round == b.round && a.host == b.host && b.value > 0 && isfinite(a.value / b.value))
      rounds.values[rounds.count++] = a.value / b.value;
    ours.first += a.round <= b.round;
    theirs.first += b.round <= a.round;
  }
  return rounds;
}

static struct estimate median_of(struct rounds rounds) {
  struct estimate median = median_estimate(rounds.values, rounds.count);
  return median;
}

struct estimate cell_median(const struct cell *cell, const char *metric) {
  struct estimate median = median_of(cell_rounds(cell, metric));
  if (cell && median.n && run_metric(cell->run, metric)->merged)
    median.n = cell->probe_rounds;
  return median;
}

struct estimate paired_ratio(const struct cell *cell, const struct cell *other,
                             const char *metric) {
  return median_of(paired_rounds(cell, other, metric));
}

struct estimate baseline_ratio(const struct run_case *c, const struct cell *cell,
                               const char *metric) {
  return paired_ratio(cell, c ? case_cell(c, c->baseline) : NULL, metric);
}

struct estimate judged_ratio(const struct cell *cell, const struct cell *other) {
  const char *metric = cell ? pass_names[cell->run->plan.metric] : "";
  struct rounds rounds = paired_rounds(cell, other, metric);
  struct estimate ratio = median_estimate(rounds.values, rounds.count);
  if (rounds.count && same(metric, "instructions")) {
    ratio.low = rounds.values[0] / (1 + COUNT_REPEATABILITY);
    ratio.high = rounds.values[rounds.count - 1] * (1 + COUNT_REPEATABILITY);
  }
  return ratio;
}

bool case_has(const struct run_case *c, const char *metric) {
  for (size_t i = 0; i < c->cell_count; i++)
    if (cell_median(&c->cells[i], metric).n)
      return true;
  return false;
}

bool has_ratios(const struct run_case *c, const char *metric) {
  return cell_median(case_cell(c, c->baseline), metric).value > 0;
}

const char *cell_absence(const struct cell *cell) {
  enum status status = cell ? cell_worst_status(cell) : STATUS_NOT_RUN;
  return status == STATUS_NOT_RUN ? "not run"
         : status == STATUS_OK    ? "not measured"
                                  : status_names[status];
}

double widest_interval(const struct run *run, const struct run_case *c) {
  double widest = 0;
  for (size_t i = 0; i < c->cell_count; i++) {
    struct estimate ratio = baseline_ratio(c, &c->cells[i], pass_names[run->plan.metric]);
    if (ratio.n && !same(c->cells[i].strategy, c->baseline))
      widest =
          fmax(widest, isnan(ratio.low) ? INFINITY : (ratio.high - ratio.low) / 2 / ratio.value);
  }
  return widest;
}
