/* How far noise lets the run show anything, by its control. */
#include "driver/present/report/report.h"

#include "driver/analyse/median.h"
#include "driver/base/base.h"

static struct estimate control_ratio(const struct run *run, const struct run_case *c) {
  return judged_ratio(case_cell(c, CONTROL), case_cell(c, c->baseline), cost_metric(run));
}

const char *noise_sentence(const struct run *run) {
  double *widths = allocate(run->plan.case_count, sizeof *widths), stray = NAN;
  size_t judged = 0, false_alarms = 0;
  struct estimate widest = NO_ESTIMATE;
  for (size_t i = 0; i < run->plan.case_count; i++) {
    struct estimate ratio = control_ratio(run, &run->plan.cases[i]);
    stray = fmax(stray, fabs(ratio.value - 1));
    if (!has_interval(ratio))
      continue;
    widths[judged++] = half_width(ratio);
    widest = half_width(ratio) <= half_width(widest) ? widest : ratio;
    false_alarms += ratio.low > 1 || ratio.high < 1;
  }
  if (isnan(stray))
    return "Noise floor: unknown, since no control was measured.";
  if (judged == 0)
    return format("Noise floor: the baseline differed from itself by up to %.1f%%. A 95%% interval "
                  "needs %d rounds: with fewer, no difference is established.",
                  100 * stray, ROUNDS_FOR_INTERVAL);
  return format("Noise floor: the baseline ÷ itself is known to ±%.1f%% in the median case, and to "
                "%s in the noisiest. It looked like a real difference in %zu of %zu cases.",
                100 * median_estimate(widths, judged, USUAL_RISK).value,
                estimate_text(widest, "ratio"), false_alarms, judged);
}

void write_noise_floor(const struct report *report) {
  enum { MOST_ROWS = 1000 };
  const struct run *run = report->analysis->run;
  const char *metric = cost_metric(run);
  struct table table = {.columns = LIST("case", "control ÷ baseline [95%]", "reading")};
  double *widths = NULL;
  size_t count = 0;
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
       c++) {
    for (size_t i = 0; i < c->cell_count; i++)
      if (has_interval(baseline_ratio(&c->cells[i], metric)) &&
          !same(c->cells[i].strategy, c->baseline))
        *PUSH(widths, count) = half_width(baseline_ratio(&c->cells[i], metric));
    struct estimate ratio = baseline_ratio(case_cell(c, CONTROL), metric);
    if (ratio.n == 0 || table.count >= MOST_ROWS * table.columns.count)
      continue;
    table_word(&table, case_name(run, c));
    table_number(&table, ratio_text(ratio, metric), ratio.value);
    table_word(&table, ratio_reading(control_ratio(run, c), "false alarm", "false alarm"));
  }
  document_paragraph(
      report->document,
      "The control is the baseline's program, run again in each round. Its true "
      "ratio is 1, so its distance from 1 is noise. About one 95% interval in twenty "
      "misses 1 by chance.");
  document_paragraph(report->document, noise_sentence(run));
  if (count)
    document_paragraph(report->document,
                       format("Of all %zu ratios to a baseline, the median interval is ±%.1f%%.",
                              count, 100 * median_estimate(widths, count, USUAL_RISK).value));
  document_table(report->document, &table);
}
