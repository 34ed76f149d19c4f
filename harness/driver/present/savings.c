/* What the strategies would save a recorded program. A replay lacks the program's own work, so its
 * ratios are not the program's, but its differences are. */
#include "driver/present/present.h"

/* Of the program's time. `rootbench profile` advises to do nothing below the same share. */
static const double WORTH_A_CHANGE = 0.03;

const char *const replay_limits =
    "A replay has the program's calls and collections. It leaves out the program's own work and "
    "heap, and its direct assignments to plain roots. So more of its roots stay in the caches, and "
    "its values are small: the program's own gain may be larger.";

static double recorded_seconds(const struct run_case *c) {
  return cell_median(case_cell(c, c->baseline), "recorded_time").value;
}

static struct estimate seconds_saved(const struct cell *cell) {
  struct rounds saved = paired_differences(case_cell(cell->of, cell->of->baseline), cell, "time");
  if (saved.count == 0)
    return NO_ESTIMATE;
  return median_estimate(saved.values, saved.count, USUAL_RISK);
}

static const char *saving_of(const struct run_case *c, const char *strategy) {
  return format("%s saves %s", strategy, estimate_text(seconds_saved(case_cell(c, strategy)), "s"));
}

/* NULL if none has a time. */
static const char *saves_most(const struct run_case *c) {
  const char *best = NULL;
  double most = -INFINITY;
  for (size_t i = 0; i < c->strategies.count; i++) {
    const char *strategy = c->strategies.items[i];
    double saved = seconds_saved(case_cell(c, strategy)).value;
    if (saved > most && !same(strategy, c->baseline) && takes_part(NULL, case_cell(c, strategy))) {
      best = strategy;
      most = saved;
    }
  }
  return best;
}

static const char *sentence(const struct run *run, const struct run_case *c) {
  double in_roots = cell_median(case_cell(c, c->baseline), "recorded_root_time").value;
  double share = in_roots / recorded_seconds(c);
  const char *start =
      format("%s: when it was recorded, roots took %s, or %s of the program's time.",
             case_name(run, c), quantity(in_roots, "s"), quantity(share, "share"));
  if (share < WORTH_A_CHANGE)
    return format("%s Roots do not matter here.", start);
  const char *best = saves_most(c);
  if (!best)
    return start;
  const struct cell *dropin = case_cell(c, "dropin");
  if (!dropin || same(best, "dropin") || isnan(seconds_saved(dropin).value))
    return format("%s %s.", start, saving_of(c, best));
  return format("%s With no change to its source, %s. After a port, %s.", start,
                saving_of(c, "dropin"), saving_of(c, best));
}

struct list savings_sentences(const struct run *run) {
  struct list sentences = {0};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++)
    if (recorded_seconds(c) > 0 && case_has(c, "time"))
      list_add(&sentences, sentence(run, c));
  return sentences;
}
