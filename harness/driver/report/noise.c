/* How far noise lets the run show anything, by its control. */
#include "driver/report/sections.h"

#include "driver/base/memory.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"
#include "driver/stats/median.h"

#include <stdlib.h>

static struct estimate control_ratio(const struct run_case *c) {
  return judged_ratio(case_cell(c, "control"), case_cell(c, c->baseline));
}

const char *noise_sentence(const struct run *run) {
  double *strays = allocate(run->plan.case_count + 1, sizeof *strays);
  size_t count = 0, judged = 0, false_alarms = 0;
  for (size_t i = 0; i < run->plan.case_count; i++) {
    struct estimate ratio = control_ratio(&run->plan.cases[i]);
    if (ratio.n)
      strays[count++] = fabs(ratio.value - 1);
    judged += !isnan(ratio.low);
    false_alarms += ratio.low > 1 || ratio.high < 1;
  }
  double typical = median_estimate(strays, count).value, worst = count ? strays[count - 1] : 0;
  if (count == 0)
    return "Noise floor: unknown, since no control was measured.";
  return format("Noise floor: the baseline differed from itself by %.2f%% in the median case and "
                "%.2f%% in the worst. %s",
                100 * typical, 100 * worst,
                judged ? format("That looked like a real difference in %zu of %zu cases.",
                                false_alarms, judged)
                       : format("A 95%% interval needs %d rounds: with fewer, no difference is "
                                "established.",
                                ROUNDS_FOR_INTERVAL));
}

void write_noise_floor(struct document *document, const struct run *run) {
  enum { MOST_ROWS = 1000 };
  document_paragraph(document,
                     "The control is the baseline's executable, run again in each round. "
                     "Its true ratio is 1, so its distance from 1 is noise. About one 95% "
                     "interval in twenty misses 1 by chance.");
  document_paragraph(document, noise_sentence(run));
  struct table table = {.columns = LIST("case", "control ÷ baseline [95%]", "reading")};
  for (size_t i = 0; i < run->plan.case_count && i < MOST_ROWS; i++) {
    const struct run_case *c = &run->plan.cases[i];
    struct estimate ratio =
        baseline_ratio(c, case_cell(c, "control"), pass_names[run->plan.metric]);
    if (ratio.n == 0)
      continue;
    table_word(&table, case_name(run, c));
    table_number(&table, cost_ratio_text(ratio, pass_names[run->plan.metric]), ratio.value);
    table_word(&table, ratio_reading(control_ratio(c), "false alarm", "false alarm"));
  }
  document_table(document, &table);
}
