#include "try/verdict.h"

#include "driver/analyse/comparison.h"
#include "driver/present/present.h"

static struct gate judge_case(const struct run *run, const struct run_case *c) {
  struct gate gate = {NO_OTHER_BUILD, .of = c};
  if (!same(c->baseline, AGAINST) || c->rounds[run->plan.metric] == 0)
    return gate;
  gate.threshold = threshold_of(workload_fact(run_workload(run, c->workload), "threshold"));
  gate.ratio = judged_ratio(case_cell(c, AS_BUILT), case_cell(c, AGAINST), cost_metric(run));
  const struct cell *control = case_cell(c, CONTROL);
  if (gate.ratio.n == 0 || (control && cell_worst_status(control) == STATUS_FAILED))
    gate.standing = SIDE_FAILED;
  else if (gate.ratio.low > 1 + gate.threshold)
    gate.standing = PAST_THRESHOLD;
  else if (gate.ratio.high <= 1 + gate.threshold)
    gate.standing = WITHIN_THRESHOLD;
  else
    gate.standing = NOT_ESTABLISHED;
  return gate;
}

struct gate gate_judge(const struct run *run) {
  struct gate worst = {NO_OTHER_BUILD};
  for (size_t i = 0; i < run->plan.case_count; i++) {
    struct gate one = judge_case(run, &run->plan.cases[i]);
    if (one.standing > worst.standing ||
        (one.standing == worst.standing && one.ratio.value > worst.ratio.value))
      worst = one;
  }
  return worst;
}

struct list gate_open_strategies(const struct run *run, const struct run_case *c) {
  if (run->plan.metric == PASS_TIME && judge_case(run, c).standing == NOT_ESTABLISHED)
    return LIST(AGAINST, AS_BUILT);
  return (struct list){0};
}

int gate_exit_status(struct gate gate) {
  switch (gate.standing) {
  case NOT_ESTABLISHED: return EXIT_NO_VERDICT;
  case PAST_THRESHOLD: return EXIT_FOUND_FAULT;
  case SIDE_FAILED: return EXIT_TROUBLE;
  default: return EXIT_SUCCESS;
  }
}

/* An interval narrows with the root of the rounds, and they are doubled until it clears the limit.
 */
static const char *what_would_settle(const struct run *run, struct gate gate) {
  if (run->plan.metric == PASS_INSTRUCTIONS)
    return "The counts vary, or lie too near the threshold.";
  struct estimate ratio = gate.ratio;
  if (gate.of->most_rounds == 0 || !has_interval(ratio))
    return "Without --rounds, it goes on until it has a verdict.";
  double limit = 1 + gate.threshold, near_end = ratio.value < limit ? ratio.high : ratio.low;
  double needed = (double)ratio.n * pow(log(near_end / ratio.value) / log(limit / ratio.value), 2);
  const char *others = "--metric instructions";
  if (run->plan.method != METHOD_INTERLEAVED)
    others = "--metric instructions, or --method interleaved if copies of it can run together";
  if (!(needed < MAX_ROUNDS / 2.0))
    return format("More rounds would not settle it in this noise. Try a quieter machine, or %s.",
                  others);
  /* The doubling may overshoot, and a time leaves out what other work took from the machine. */
  double seconds =
      4 * needed * cell_median(case_cell(gate.of, AGAINST), "time").value * (1 + ratio.value);
  return format("About %.0f rounds would settle it: give it --budget %.0f. Or try %s.",
                ceil(needed), 60 * ceil(seconds / 60), others);
}

static const char *failure_text(const struct run *run, struct gate gate) {
  const struct cell *ours = case_cell(gate.of, AS_BUILT), *theirs = case_cell(gate.of, AGAINST);
  const char *metric = cost_metric(run);
  if (cell_median(ours, metric).n == 0)
    return format("No verdict: today's build has no %s (%s).", metric, cell_absence(ours));
  if (cell_median(theirs, metric).n == 0)
    return format("No verdict: the other build has no %s (%s).", metric, cell_absence(theirs));
  return "No verdict: the other build failed in some of its runs.";
}

static const char *verdict_text(const struct run *run, struct gate gate) {
  const char *metric = cost_metric(run), *limit = format("%g%%", 100 * gate.threshold);
  bool counts = run->plan.metric == PASS_INSTRUCTIONS;
  struct estimate shown =
      paired_ratio(case_cell(gate.of, AS_BUILT), case_cell(gate.of, AGAINST), metric);
  const char *ratio = format("%s is %s times the other build's", counts ? "count" : "time",
                             ratio_text(shown, metric));
  if (gate.standing == PAST_THRESHOLD)
    return format("REGRESSION: today's build %s, by more than %s. Its %s.",
                  counts ? "runs more instructions" : "is slower", limit, ratio);
  if (gate.standing == NOT_ESTABLISHED)
    return format("No verdict: a regression past %s is neither shown nor ruled out. Today's %s. %s",
                  limit, ratio, what_would_settle(run, gate));
  if (gate.ratio.high < 1)
    return format("Today's build %s. Its %s.", counts ? "runs fewer instructions" : "is faster",
                  ratio);
  return format("No regression past %s. Today's %s.", limit, ratio);
}

const char *gate_text(const struct run *run, struct gate gate) {
  if (gate.standing == SIDE_FAILED)
    return failure_text(run, gate);
  const char *ours = program_digest(gate.of->cells, AS_BUILT);
  const char *theirs = program_digest(gate.of->cells, AGAINST);
  if (ours && theirs && same(ours, theirs))
    return format("%s The two builds made the same executable.", verdict_text(run, gate));
  return verdict_text(run, gate);
}
