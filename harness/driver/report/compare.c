/* `rootbench compare`: what changed from one run to another. docs/method.md gives the reasoning. */
#include "driver/commands/commands.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/summary.h"
#include "driver/results/sweep.h"
#include "driver/results/wording.h"
#include "driver/stats/change.h"

#include <stdlib.h>
#include <string.h>

/* One strategy in one case that both runs have. Index 0 is before, and 1 after. */
struct pairing {
  const struct run_case *cases[2];
  const struct cell *cells[2];
};

static const char *values_of(const struct run *run, const char *array, const char *key) {
  struct list values = {0};
  size_t index;
  json_t *object, *meta = meta_to_json(&run->meta);
  json_array_foreach (json_object_get(meta, array), index, object) {
    const json_t *value = json_object_get(object, key);
    list_add_new(&values, json_is_number(value) ? format("%g", json_number_value(value))
                                                : copy(text_at(object, key)));
  }
  json_decref(meta);
  return list_join(&values, "; ");
}

static void warn_if_different(const char *what, const char *before, const char *after) {
  if (!same(before, after))
    warning("%s", one_line(format("the runs differ in %s: '%s', then '%s'", what, before, after)));
}

static void warn_of_differences(struct run *const runs[2]) {
  static const char *const facts[][3] = {{"hosts", "name", "machine"},
                                         {"hosts", "cpu", "CPU"},
                                         {"hosts", "cores", "cores"},
                                         {"hosts", "kernel", "kernel"},
                                         {"hosts", "governor", "governor"},
                                         {"hosts", "clocksource", "clock source"},
                                         {"hosts", "ocamlrunparam", "OCAMLRUNPARAM"},
                                         {"builds", "ocaml", "OCaml"},
                                         {"builds", "cc", "C compiler"},
                                         {"builds", "cflags", "C flags"},
                                         {"builds", "params", "build parameters"}};
  for (size_t i = 0; i < COUNT_OF(facts); i++)
    warn_if_different(facts[i][2], values_of(runs[0], facts[i][0], facts[i][1]),
                      values_of(runs[1], facts[i][0], facts[i][1]));
}

/* Two runs of one compiler each are compared even if the compilers differ. */
static const struct run_case *counterpart(struct run *const runs[2], const struct run_case *c) {
  bool one_each = runs[0]->compilers.count == 1 && runs[1]->compilers.count == 1;
  return plan_case(&runs[1]->plan, one_each ? runs[1]->compilers.items[0] : c->ocaml, c->workload,
                   c->label);
}

static size_t find_pairs(struct run *const runs[2], struct pairing **pairs) {
  size_t count = 0, totals[2] = {0};
  for (int side = 0; side < 2; side++)
    for (size_t i = 0; i < runs[side]->plan.case_count; i++)
      totals[side] += runs[side]->plan.cases[i].cell_count;
  *pairs = allocate(totals[0] + 1, sizeof **pairs);
  for (const struct run_case *a = runs[0]->plan.cases;
       a < runs[0]->plan.cases + runs[0]->plan.case_count; a++) {
    const struct run_case *b = counterpart(runs, a);
    if (b)
      warn_if_different(format("the settings of %s", case_name(runs[0], a)),
                        case_settings_text(a, NULL), case_settings_text(b, NULL));
    for (const struct cell *cell = a->cells; b && cell < a->cells + a->cell_count; cell++)
      if (case_cell(b, cell->strategy))
        (*pairs)[count++] = (struct pairing){{a, b}, {cell, case_cell(b, cell->strategy)}};
  }
  if (count && (count < totals[0] || count < totals[1]))
    warning("%zu results are in the first run only and %zu in the second only", totals[0] - count,
            totals[1] - count);
  return count;
}

static bool is_counted(const struct pairing *pair) {
  return same(pass_names[pair->cells[0]->run->plan.metric], "instructions");
}

static bool is_measured(const struct pairing *pair, int side) {
  return cell_median(pair->cells[side], pass_names[pair->cells[side]->run->plan.metric]).n > 0;
}

/* Times drift from run to run, so they are compared as ratios to the baseline that both runs timed
 * alongside. A time that has no such ratio is shown but not judged. */
static bool has_common_baseline(const struct pairing *pair) {
  const struct run_case *a = pair->cases[0], *b = pair->cases[1];
  return same(a->baseline, b->baseline) && !same(a->baseline, pair->cells[0]->strategy) &&
         has_ratios(a, "time") && has_ratios(b, "time");
}

static bool is_judged(const struct pairing *pair) {
  return is_measured(pair, 0) && is_measured(pair, 1) && !cell_is_control(pair->cells[0]) &&
         (is_counted(pair) || has_common_baseline(pair));
}

/* What is shown of a case that has only a probe pass; NULL for any other. */
static const char *probed_metric(const struct pairing *pair) {
  const struct run *run = pair->cells[0]->run;
  const char *metric = case_headline_metric(run, pair->cases[0]);
  return metric == pass_names[run->plan.metric] ? NULL : metric;
}

static struct estimate change_of(const struct pairing *pair, size_t comparisons) {
  const char *probed = probed_metric(pair);
  if (probed) {
    double factor =
        cell_median(pair->cells[1], probed).value / cell_median(pair->cells[0], probed).value;
    return isfinite(factor) ? (struct estimate){1, factor, NAN, NAN} : NO_ESTIMATE;
  }
  struct rounds rounds[2];
  for (int side = 0; side < 2; side++) {
    const struct run_case *c = pair->cases[side];
    const struct cell *cell = pair->cells[side];
    rounds[side] = has_common_baseline(pair)
                       ? paired_rounds(cell, case_cell(c, c->baseline), "time")
                       : cell_rounds(cell, pass_names[cell->run->plan.metric]);
  }
  struct estimate change = change_estimate(rounds[0].values, rounds[0].count, rounds[1].values,
                                           rounds[1].count, comparisons ? comparisons : 1);
  if (is_counted(pair)) {
    /* Counts that repeat need no more rounds; only those that do not keep Welch's interval. */
    bool steady = true;
    for (int side = 0; side < 2; side++)
      for (size_t i = 0; i < rounds[side].count; i++)
        steady &=
            fabs(rounds[side].values[i] / rounds[side].values[0] - 1) <= COUNT_REPEATABILITY / 5;
    change.low = fmin(steady ? NAN : change.low, change.value / (1 + COUNT_REPEATABILITY));
    change.high = fmax(steady ? NAN : change.high, change.value * (1 + COUNT_REPEATABILITY));
  }
  return change;
}

static const char *percent(double factor) {
  return factor < 100 ? format("%+.1f%%", 100 * (factor - 1)) : ">100x";
}

struct tally {
  size_t comparisons, regressions, improvements, unresolved;
};

static const char *verdict_of(const struct pairing *pair, struct estimate change, double threshold,
                              struct tally *tally) {
  enum status was = cell_worst_status(pair->cells[0]), is = cell_worst_status(pair->cells[1]);
  if (is >= STATUS_TIMEOUT && is > was && was != STATUS_NOT_RUN) {
    tally->regressions++;
    return format("REGRESSION: %s, then %s", status_names[was], status_names[is]);
  }
  if (change.n && probed_metric(pair))
    return format("%s, without an interval; not judged", probed_metric(pair));
  if (!is_measured(pair, 0) || !is_measured(pair, 1))
    return was == STATUS_OK && is == STATUS_OK
               ? NULL
               : format("not compared: %s, then %s",
                        was == STATUS_OK ? "ok" : cell_absence(pair->cells[0]),
                        is == STATUS_OK ? "ok" : cell_absence(pair->cells[1]));
  if (!is_judged(pair))
    return cell_is_control(pair->cells[0]) ? "noise; not judged"
                                           : "time, drift included; not judged";
  if (change.low > 1 + threshold) {
    tally->regressions++;
    return "REGRESSION";
  }
  tally->improvements += change.high < 1;
  tally->unresolved += !(change.high <= 1 + threshold);
  return ratio_reading(change, "worse, but not surely past the threshold", "better");
}

static void print_pair(const struct pairing *pair, double threshold, struct tally *tally,
                       const struct run_case **last_case) {
  struct estimate change = change_of(pair, tally->comparisons);
  const char *verdict = verdict_of(pair, change, threshold, tally);
  if (!verdict)
    return;
  if (*last_case != pair->cases[0])
    printf("\n%s\n", one_line(case_name(pair->cells[0]->run, pair->cases[0])));
  *last_case = pair->cases[0];
  printf("  %-18s %8s %-22s %s\n", one_line(pair->cells[0]->strategy),
         change.n ? percent(change.value) : "",
         isnan(change.low) ? "" : format("[%s, %s]", percent(change.low), percent(change.high)),
         verdict);
}

static int compare(struct run *const runs[2], double threshold) {
  if (!same(pass_names[runs[0]->plan.metric], pass_names[runs[1]->plan.metric]))
    die("the first run measured %s and the second %s", pass_names[runs[0]->plan.metric],
        pass_names[runs[1]->plan.metric]);
  warn_of_differences(runs);
  struct pairing *pairs;
  size_t count = find_pairs(runs, &pairs);
  struct tally tally = {0};
  for (size_t i = 0; i < count; i++)
    tally.comparisons += is_judged(&pairs[i]);

  printf("Change in %s from %s to %s\n",
         !same(pass_names[runs[0]->plan.metric], "time") ? "instructions" : "time ÷ baseline",
         one_line(runs[0]->meta.name), one_line(runs[1]->meta.name));
  const struct run_case *last_case = NULL;
  for (size_t i = 0; i < count; i++)
    print_pair(&pairs[i], threshold, &tally, &last_case);
  if (tally.comparisons + tally.regressions == 0)
    die("nothing to compare: the runs share no case with a strategy and its baseline measured");

  printf(
      "\n%zu regressions past %g%% and %zu improvements, in %zu comparisons whose intervals hold "
      "together at 95%%.\n",
      tally.regressions, 100 * threshold, tally.improvements, tally.comparisons);
  if (tally.unresolved)
    printf("%zu are too uncertain to rule one out: add rounds, or count instructions.\n",
           tally.unresolved);
  return tally.regressions ? EXIT_FOUND_FAULT : EXIT_SUCCESS;
}

static double parse_threshold(const char *argument) {
  char *end;
  double number = strtod(argument, &end);
  if (end == argument || (*end && !same(end, "%")) || !(number >= 0 && number <= 1e6))
    die("--threshold takes a percentage from 0 up, such as 5 or 2.5%%, not '%s'", argument);
  return number / 100;
}

int compare_command(const struct request *request) {
  double threshold = request->threshold ? parse_threshold(request->threshold) : 0.05;
  if (request->operands.count != 2)
    die("compare takes two runs");
  struct run *runs[2];
  for (int side = 0; side < 2; side++)
    runs[side] = run_read(run_directory(request->operands.items[side]));
  return compare(runs, threshold);
}
