#include "driver/analyse/comparison.h"

#include <float.h>

/* Those of a host, those of a build, and the method. */
enum { FIRST_BUILD_FACT = 7, FACT_COUNT = 13 };
static const char *const fact_names[FACT_COUNT] = {
    "machine",       "CPU",   "cores",   "kernel",     "governor", "clock source",
    "OCAMLRUNPARAM", "OCaml", "runtime", "C compiler", "C flags",  "build parameters",
    "method"};

/* The values that each of the facts above has in a run. */
static void gather_facts(const struct run *run, struct list facts[FACT_COUNT]) {
  const struct meta *meta = &run->meta;
  for (const struct host *h = meta->hosts; h < meta->hosts + meta->host_count; h++) {
    struct list values = LIST(h->name, h->cpu, format("%lld", h->cores), h->kernel, h->governor,
                              h->clocksource, h->ocamlrunparam);
    for (size_t i = 0; i < values.count; i++)
      list_add_new(&facts[i], values.items[i]);
  }
  for (const struct build *b = meta->builds; b < meta->builds + meta->build_count; b++) {
    struct list values = LIST(b->ocaml, b->runtime, b->cc, b->cflags, b->params);
    for (size_t i = 0; i < values.count; i++)
      list_add_new(&facts[FIRST_BUILD_FACT + i], values.items[i]);
  }
  list_add(&facts[FACT_COUNT - 1], method_names[run->plan.method]);
}

static void note_if_different(struct comparison *all, const char *what, const char *before,
                              const char *after) {
  if (!same(before, after))
    list_add_new(&all->differences,
                 format("the runs differ in %s: '%s', then '%s'", what,
                        *before ? before : "none recorded", *after ? after : "none recorded"));
}

/* Two runs of one compiler each are compared even if the compilers differ. */
static const struct run_case *counterpart(const struct comparison *all, const struct run_case *c) {
  const struct run *after = all->runs[1];
  bool one_each = all->runs[0]->compilers.count == 1 && after->compilers.count == 1;
  return plan_case(&after->plan, one_each ? after->compilers.items[0] : c->ocaml, c->workload,
                   c->label);
}

static bool same_settings(const struct run_case *a, const struct run_case *b) {
  for (size_t i = 0; i < a->setting_count; i++)
    if (!same(a->settings[i].value, case_setting(b, a->settings[i].key)))
      return false;
  return a->setting_count == b->setting_count;
}

/* Those of the collector and of the build are what a user varies on purpose. */
static bool has_options_of(const struct run_case *a, const struct run_case *b) {
  for (const struct pair *s = b->settings; s < b->settings + b->setting_count; s++)
    if (is_workload_option(s->key) && !same(s->value, case_setting(a, s->key)))
      return false;
  return true;
}

/* Of a project. Where a run lacks them, its description of the workload is all that tells. */
static const char *arguments_of(const struct run *run, const struct run_case *c) {
  const struct workload *workload = run_workload(run, c->workload);
  const char *words = workload_fact(workload, "run"), *input = workload_fact(workload, "stdin");
  if (!*words)
    return case_is_project(c) ? workload->about : "";
  return format("%s%s%s", words, *input ? " < " : "", input);
}

static bool same_work(const struct cell *a, const struct cell *b) {
  return has_options_of(a->of, b->of) && has_options_of(b->of, a->of) &&
         same(arguments_of(a->run, a->of), arguments_of(b->run, b->of));
}

static void note_different_facts(struct comparison *all) {
  struct list before[FACT_COUNT] = {0}, after[FACT_COUNT] = {0};
  gather_facts(all->runs[0], before);
  gather_facts(all->runs[1], after);
  for (size_t i = 0; i < FACT_COUNT; i++)
    note_if_different(all, fact_names[i], list_join(&before[i], "; "), list_join(&after[i], "; "));
}

static void note_different_work(struct comparison *all, const struct run_case *a,
                                const struct run_case *b) {
  if (!same_settings(a, b))
    note_if_different(all, format("the settings of %s", case_name(all->runs[0], a)),
                      case_settings_text(a, NULL), case_settings_text(b, NULL));
  note_if_different(all, format("the arguments of %s", a->workload), arguments_of(all->runs[0], a),
                    arguments_of(all->runs[1], b));
}

static size_t count_cells(const struct run *run) {
  size_t count = 0;
  for (size_t i = 0; i < run->plan.case_count; i++)
    count += run->plan.cases[i].cell_count;
  return count;
}

static void find_pairs(struct comparison *all) {
  const struct plan *plan = &all->runs[0]->plan;
  for (const struct run_case *a = plan->cases; a < plan->cases + plan->case_count; a++) {
    const struct run_case *b = counterpart(all, a);
    if (b)
      note_different_work(all, a, b);
    if (b && case_is_project(a))
      all->of_project = true;
    for (const struct cell *cell = a->cells; cell < a->cells + a->cell_count; cell++) {
      const struct cell *later = case_cell(b, cell->strategy);
      if (later)
        *PUSH(all->changes, all->count) = (struct change){.cells = {cell, later}};
      else if (cell_median(cell, all->metric).n > 0)
        all->lost++;
    }
  }
  size_t only_first = count_cells(all->runs[0]) - all->count;
  size_t only_second = count_cells(all->runs[1]) - all->count;
  if (all->count > 0 && (only_first > 0 || only_second > 0))
    list_add_format(&all->differences,
                    "%zu results are in the first run only and %zu in the second only", only_first,
                    only_second);
}

static bool is_measured(const struct cell *cell, const char *metric) {
  struct estimate median = cell_median(cell, metric);
  return median.n > 0 && !is_bound(median);
}

/* A program that is now stopped gives a lower bound, which is enough to show a regression. */
static bool is_comparable(const struct change *change) {
  return is_measured(change->cells[0], change->metric) &&
         cell_median(change->cells[1], change->metric).n > 0;
}

/* The figures of timed programs drift with the machine, unless they are counts. */
static bool drifts(const struct change *change) {
  const struct metric *metric = run_metric(change->cells[0]->run, change->metric);
  return cell_pass(change->cells[0], change->metric) == PASS_TIME &&
         (same(metric->unit, "s") || same(metric->unit, "ns") || same(metric->unit, "1/s"));
}

static const struct cell *baseline_of(const struct cell *cell) {
  return case_cell(cell->of, cell->of->baseline);
}

/* What drifts is compared as a ratio to the baseline that both runs timed alongside. */
static bool is_relative(const struct change *change) {
  const struct cell *a = baseline_of(change->cells[0]), *b = baseline_of(change->cells[1]);
  return drifts(change) && a != change->cells[0] && is_measured(a, change->metric) &&
         is_measured(b, change->metric) && same(a->strategy, b->strategy);
}

static bool all_within(struct rounds rounds, double low, double high) {
  for (size_t i = 0; i < rounds.count; i++)
    if (!(rounds.values[i] >= low && rounds.values[i] <= high))
      return false;
  return true;
}

static bool all_positive(struct rounds rounds) { return all_within(rounds, DBL_MIN, INFINITY); }

static bool is_steady(struct rounds rounds) {
  if (rounds.count == 0)
    return true;
  double first = rounds.values[0], slack = first * COUNT_REPEATABILITY / 5;
  return all_within(rounds, first - slack, first + slack);
}

/* Logarithms need positive values. Of others, only "always zero" can be told from the rest. */
static struct estimate change_from_zero(struct rounds before, struct rounds after) {
  bool was_zero = all_within(before, 0, 0), is_zero = all_within(after, 0, 0);
  double factor;
  if (was_zero && is_zero)
    factor = 1;
  else if (was_zero && all_positive(after))
    factor = DBL_MAX;
  else if (is_zero && all_positive(before))
    factor = DBL_MIN;
  else
    return NO_ESTIMATE;
  double end = before.count > 1 && after.count > 1 ? factor : NAN;
  return (struct estimate){1, factor, end, end};
}

static struct rounds rounds_of(const struct change *change, const struct cell *cell) {
  if (is_relative(change))
    return paired_rounds(cell, baseline_of(cell), change->metric);
  return cell_rounds(cell, change->metric);
}

static struct estimate factor_of(const struct change *change, size_t comparisons) {
  struct rounds before = rounds_of(change, change->cells[0]);
  struct rounds after = rounds_of(change, change->cells[1]);
  if (!all_positive(before) || !all_positive(after))
    return change_from_zero(before, after);
  struct estimate factor =
      change_estimate(before.values, before.count, after.values, after.count, MAX(comparisons, 1));
  if (cell_pass(change->cells[0], change->metric) == PASS_INSTRUCTIONS) {
    /* Counts that repeat need no more rounds; only those that do not keep Welch's interval. */
    bool steady = is_steady(before) && is_steady(after);
    double low = factor.value / (1 + COUNT_REPEATABILITY);
    double high = factor.value * (1 + COUNT_REPEATABILITY);
    factor.low = steady ? low : fmin(factor.low, low);
    factor.high = steady ? high : fmax(factor.high, high);
  }
  if (is_bound(cell_median(change->cells[1], change->metric)))
    factor.high = INFINITY;
  return factor;
}

const char *program_digest(const struct cell *cell, const char *strategy) {
  const struct run_case *c = cell->of;
  const char *key = format("%s %s %s%s%s/%s", c->ocaml, c->variant, c->params,
                           *c->params ? " " : "", c->workload, strategy);
  return pair_value(cell->run->meta.executables, cell->run->meta.executable_count, key);
}

static bool same_program(const struct change *change, const char *strategy) {
  const char *before = program_digest(change->cells[0], strategy);
  const char *after = program_digest(change->cells[1], strategy);
  return before && after && same(before, after);
}

/* A project's candidates are all made of its own build, and change with it. */
static bool is_of_changed_project(const struct change *change) {
  const struct cell *cell = change->cells[0];
  if (!case_is_project(cell->of))
    return false;
  if (same(cell->strategy, AS_BUILT))
    return is_relative(change) && !same_program(change, AGAINST);
  return !same_program(change, AS_BUILT) || !same_program(change, cell->of->baseline);
}

/* A ratio also moves when its baseline does. So unless that is known to be the same program, the
   strategy's own figure must show most of the change. A project may change in files that it reads.
 */
static bool is_its_own(const struct change *change) {
  const struct run_case *c = change->cells[0]->of;
  if (!is_relative(change) || (!case_is_project(c) && same_program(change, c->baseline)))
    return true;
  double own = cell_median(change->cells[1], change->metric).value /
               cell_median(change->cells[0], change->metric).value;
  return log(own) / log(change->factor.value) > 0.5;
}

/* All that can be said before the intervals are known, which depend on how many are judged. */
static enum finding first_finding(const struct change *change, const char *asked) {
  const struct cell *before = change->cells[0], *after = change->cells[1];
  enum status was = cell_worst_status(before), is = cell_worst_status(after);
  bool had = is_measured(before, change->metric), has = is_measured(after, change->metric);
  if (is != STATUS_FAILED && (had || has) && !same_work(before, after))
    return FOUND_OTHER_WORK;
  bool fails = is == STATUS_FAILED || (is == STATUS_TIMEOUT && !after->stopped);
  if (fails && is > was && was != STATUS_NOT_RUN)
    return FOUND_NEW_FAILURE;
  if (!is_comparable(change))
    return had || has || was != STATUS_OK || is != STATUS_OK ? FOUND_ONE_SIDE : FOUND_NOTHING;
  if (!same(change->metric, asked) && !after->stopped)
    return FOUND_NOT_ASKED;
  if (cell_is_control(before))
    return FOUND_NOISE;
  if (is_of_changed_project(change))
    return FOUND_OTHER_PROGRAM;
  return drifts(change) && !is_relative(change) ? FOUND_DRIFT : FOUND_NO_REGRESSION;
}

/* On another processor, a time may rise by any factor. */
static bool is_past_drift(const struct change *change, double limit) {
  const struct cell *before = change->cells[0], *after = change->cells[1];
  return change->harm.low > fmax(limit, LARGEST_DRIFT) &&
         same(case_host(before->run, before->of)->cpu, case_host(after->run, after->of)->cpu);
}

static struct estimate inverse(struct estimate factor) {
  return (struct estimate){factor.n, 1 / factor.value, 1 / factor.high, 1 / factor.low};
}

static void judge(struct comparison *all, struct change *change, bool higher_is_better) {
  change->factor = NO_ESTIMATE;
  if (is_comparable(change)) {
    change->factor = factor_of(change, all->judged);
    if (is_relative(change))
      all->relative = true;
  }
  change->harm = higher_is_better ? inverse(change->factor) : change->factor;
  double limit = 1 + all->threshold;
  bool is_worse = change->harm.low > limit, is_better = change->harm.high < 1;
  if (change->finding == FOUND_DRIFT) {
    if (is_worse || change->harm.value > LARGEST_DRIFT)
      change->finding = is_past_drift(change, limit) ? FOUND_REGRESSION : FOUND_SLOWER;
  } else if (change->finding == FOUND_NO_REGRESSION) {
    if ((is_worse || is_better) && !is_its_own(change))
      change->finding = FOUND_OTHER_PROGRAM;
    else if (is_worse)
      change->finding = FOUND_REGRESSION;
  }
}

static void tally(struct comparison *all, const struct change *change) {
  switch (change->finding) {
  case FOUND_OTHER_WORK: all->other_work++; break;
  case FOUND_OTHER_PROGRAM: all->other_programs++; break;
  case FOUND_NEW_FAILURE:
  case FOUND_REGRESSION: all->regressions++; break;
  case FOUND_SLOWER: all->slower_baselines++; break;
  case FOUND_ONE_SIDE:
    if (is_measured(change->cells[0], change->metric))
      all->lost++;
    break;
  case FOUND_NO_REGRESSION:
    if (change->harm.high < 1)
      all->improvements++;
    if (isnan(change->harm.high) || change->harm.high > 1 + all->threshold)
      all->unresolved++;
    break;
  default: break;
  }
}

struct comparison compare_runs(const struct run *before, const struct run *after,
                               const char *metric, double threshold) {
  struct list known = {0};
  for (size_t i = 0; i < before->metric_count; i++)
    list_add(&known, before->metrics[i].name);
  if (metric && known.count)
    require_known("the first run", "metric", metric, &known);
  if (!metric && before->plan.metric != after->plan.metric)
    die("the first run measured %s and the second %s", cost_metric(before), cost_metric(after));
  struct comparison all = {
      {before, after}, metric ? metric : cost_metric(before), .threshold = threshold};
  struct analysis analysis = analyse(before);
  note_different_facts(&all);
  find_pairs(&all);
  size_t shown = 0;
  for (size_t i = 0; i < all.count; i++) {
    struct change *change = &all.changes[i];
    const char *headline = headline_metric(&analysis, change->cells[0]->of);
    change->metric = metric || !headline ? all.metric : headline;
    /* Of a program that was stopped, nothing is known but that its time is past a bound. */
    if (change->cells[1]->stopped)
      change->metric = pass_names[PASS_TIME];
    change->finding = first_finding(change, all.metric);
    if (change->finding == FOUND_NO_REGRESSION)
      all.judged++;
    if (change->finding != FOUND_NOTHING && change->finding != FOUND_ONE_SIDE)
      shown++;
  }
  if (shown == 0)
    die("nothing to compare: the runs share no case in which both measured %s", all.metric);
  for (struct change *change = all.changes; change < all.changes + all.count; change++) {
    judge(&all, change,
          measure_of(&analysis, change->cells[0]->of, change->metric).higher_is_better);
    tally(&all, change);
  }
  return all;
}
