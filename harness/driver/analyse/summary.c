#include "driver/analyse/analysis.h"

/* The observations of one metric. */
struct span {
  const struct observation *first;
  size_t count;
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

static bool is_cut_short(const struct cell *cell, const char *metric) {
  return cell && cell->stopped && same(metric, "time");
}

static struct span span_of(const struct cell *cell, const char *name) {
  if (!cell || cell->observation_count == 0)
    return (struct span){NULL, 0};
  if (is_cut_short(cell, name))
    name = "time_more_than";
  const struct metric *metric = run_metric(cell->run, name);
  if (!metric)
    return (struct span){NULL, 0};
  size_t index = metric - cell->run->metrics, first = first_from(cell, index);
  return (struct span){cell->observations + first, first_from(cell, index + 1) - first};
}

enum pass cell_pass(const struct cell *cell, const char *metric) {
  struct span span = span_of(cell, metric);
  return span.count ? span.first->pass : PASS_COUNT;
}

struct rounds cell_rounds(const struct cell *cell, const char *metric) {
  struct span span = span_of(cell, metric);
  struct rounds rounds = {allocate(span.count, sizeof(double)), 0};
  for (size_t i = 0; i < span.count; i++)
    if (!isnan(span.first[i].value))
      rounds.values[rounds.count++] = span.first[i].value;
  return rounds;
}

/* Leaves out a round that `combine` gives no finite number. */
static struct rounds combined_rounds(const struct cell *cell, const struct cell *other,
                                     const char *metric,
                                     double (*combine)(double ours, double theirs)) {
  struct span ours = span_of(cell, metric), theirs = span_of(other, metric);
  struct rounds rounds = {allocate(ours.count, sizeof(double)), 0};
  for (size_t i = 0, j = 0; i < ours.count && j < theirs.count;) {
    struct observation a = ours.first[i], b = theirs.first[j];
    double combined = combine(a.value, b.value);
    if (a.round == b.round && a.host == b.host && isfinite(combined))
      rounds.values[rounds.count++] = combined;
    if (a.round <= b.round)
      i++;
    if (b.round <= a.round)
      j++;
  }
  return rounds;
}

static double quotient(double ours, double theirs) { return theirs > 0 ? ours / theirs : NAN; }
static double difference(double ours, double theirs) { return ours - theirs; }

struct rounds paired_rounds(const struct cell *cell, const struct cell *other, const char *metric) {
  return combined_rounds(cell, other, metric, quotient);
}

struct rounds paired_differences(const struct cell *cell, const struct cell *other,
                                 const char *metric) {
  return combined_rounds(cell, other, metric, difference);
}

/* Where a verdict may have chosen the number of rounds, every interval of the case allows for it.
 */
static struct estimate median_of(struct rounds rounds, const struct cell *cell,
                                 const char *metric) {
  enum pass pass = cell_pass(cell, metric);
  bool may_double = cell && pass < PASS_PROBE && cell->of->most_rounds > cell->of->rounds[pass];
  double risk = may_double ? risk_of_look(rounds.count, cell->of->rounds[pass]) : USUAL_RISK;
  if (pass == PASS_TIME)
    return time_estimate(rounds.values, rounds.count, risk);
  return median_estimate(rounds.values, rounds.count, risk);
}

struct estimate cell_median(const struct cell *cell, const char *metric) {
  size_t mark = memory_mark();
  struct estimate median = median_of(cell_rounds(cell, metric), cell, metric);
  memory_release(mark);
  if (median.n && is_cut_short(cell, metric))
    median.high = INFINITY;
  return median;
}

struct estimate paired_ratio(const struct cell *cell, const struct cell *other,
                             const char *metric) {
  size_t mark = memory_mark();
  struct estimate ratio = median_of(paired_rounds(cell, other, metric), cell, metric);
  memory_release(mark);
  bool more = is_cut_short(cell, metric), less = is_cut_short(other, metric);
  if (ratio.n == 0 || (more && less))
    return NO_ESTIMATE;
  if (less)
    ratio.low = -INFINITY;
  if (more)
    ratio.high = INFINITY;
  return ratio;
}

struct estimate baseline_ratio(const struct cell *cell, const char *metric) {
  return paired_ratio(cell, cell ? case_cell(cell->of, cell->of->baseline) : NULL, metric);
}

struct estimate judged_ratio(const struct cell *cell, const struct cell *other,
                             const char *metric) {
  if (cell_pass(cell, metric) != PASS_INSTRUCTIONS)
    return paired_ratio(cell, other, metric);
  struct rounds rounds = paired_rounds(cell, other, metric);
  struct estimate ratio = median_estimate(rounds.values, rounds.count, USUAL_RISK);
  if (rounds.count) {
    ratio.low = rounds.values[0] / (1 + COUNT_REPEATABILITY);
    ratio.high = rounds.values[rounds.count - 1] * (1 + COUNT_REPEATABILITY);
  }
  return ratio;
}

struct estimate distribution_median(const struct distribution *distribution, double percent) {
  double *values = allocate(distribution->round_count, sizeof *values);
  for (size_t i = 0; i < distribution->round_count; i++)
    values[i] = (double)packed_percentile(&distribution->rounds[i], percent);
  return median_estimate(values, distribution->round_count, USUAL_RISK);
}

const char *cost_metric(const struct run *run) { return pass_names[run->plan.metric]; }

bool case_has(const struct run_case *c, const char *metric) {
  for (size_t i = 0; i < c->cell_count; i++)
    if (cell_median(&c->cells[i], metric).n)
      return true;
  return false;
}

bool has_ratios(const struct run_case *c, const char *metric) {
  return cell_median(case_cell(c, c->baseline), metric).value > 0;
}

const struct cell *cell_on(const struct cell *cell, const char *ocaml) {
  if (!cell || !(cell->run->plan.shared_rounds || same(ocaml, cell->of->ocaml)))
    return NULL;
  return case_cell(plan_case(&cell->run->plan, ocaml, cell->of->workload, cell->of->label),
                   cell->strategy);
}

bool compares_compilers(const struct run *run) {
  return run->plan.shared_rounds && run->compilers.count > 1;
}

const char *cell_absence(const struct cell *cell) {
  enum status status = cell ? cell_worst_status(cell) : STATUS_NOT_RUN;
  if (status == STATUS_NOT_RUN)
    return "not run";
  if (status == STATUS_OK)
    return "not measured";
  if (status == STATUS_TIMEOUT && cell->stopped)
    return "stopped";
  return status_names[status];
}

double widest_interval(const struct run *run, const struct run_case *c) {
  double widest = 0;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate ratio = baseline_ratio(cell, cost_metric(run));
    if (ratio.n && !is_bound(ratio) && !same(cell->strategy, c->baseline))
      widest = fmax(widest, isnan(ratio.low) ? INFINITY : half_width(ratio));
  }
  return widest;
}
