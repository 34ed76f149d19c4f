#include "driver/analyse/comparison.h"

#include "driver/base/text.h"

static struct two_builds judge_case(const struct run *run, const struct run_case *c) {
  double threshold = threshold_of(workload_fact(run_workload(run, c->workload), "threshold"));
  struct estimate ratio =
      judged_ratio(case_cell(c, AS_BUILT), case_cell(c, AGAINST), cost_metric(run));
  enum standing standing = ratio.n == 0                  ? NO_RATIO
                           : ratio.low > 1 + threshold   ? PAST_THRESHOLD
                           : ratio.high <= 1 + threshold ? WITHIN_THRESHOLD
                                                         : NOT_ESTABLISHED;
  return (struct two_builds){standing, c, ratio, threshold};
}

struct two_builds judge_two_builds(const struct run *run) {
  struct two_builds worst = {NO_OTHER_BUILD};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
       c++) {
    if (!same(c->baseline, AGAINST) || c->rounds[run->plan.metric] == 0)
      continue;
    struct two_builds one = judge_case(run, c);
    if (one.standing > worst.standing ||
        (one.standing == worst.standing && one.ratio.value > worst.ratio.value))
      worst = one;
  }
  return worst;
}
