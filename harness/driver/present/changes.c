#include "driver/present/present.h"

static const char *percent(double factor) {
  return factor < 100 ? format("%+.1f%%", 100 * (factor - 1)) : ">100x";
}

static const char *interval_text(struct estimate factor) {
  return isnan(factor.low)  ? ""
         : is_bound(factor) ? format("more than %s", percent(fmin(factor.low, 99)))
                            : format("[%s, %s]", percent(factor.low), percent(factor.high));
}

static const char *state_of(const struct cell *cell, const char *metric) {
  return cell_worst_status(cell) == STATUS_OK && cell_median(cell, metric).n ? "ok"
                                                                             : cell_absence(cell);
}

static const char *finding_text(const struct change *change) {
  const char *states = format("%s, then %s", state_of(change->cells[0], change->metric),
                              state_of(change->cells[1], change->metric));
  switch (change->finding) {
  case FOUND_NOTHING: return NULL;
  case FOUND_NOISE: return "noise; not judged";
  case FOUND_DRIFT: return "its own time, drift included; not judged";
  case FOUND_SLOWER: return "SLOWER in its own time, which may be drift";
  case FOUND_OTHER_WORK: return "given other work; not judged";
  case FOUND_OTHER_PROGRAM: return "may be a change of the baseline; not judged";
  case FOUND_NOT_ASKED: return format("%s; judged only with --metric", change->metric);
  case FOUND_ONE_SIDE: return format("not compared: %s", states);
  case FOUND_NEW_FAILURE: return format("REGRESSION: %s", states);
  case FOUND_REGRESSION: return change->cells[1]->stopped ? "REGRESSION of its time" : "REGRESSION";
  case FOUND_NO_REGRESSION: break;
  }
  return ratio_reading(change->harm, "worse, but not surely past the threshold", "better");
}

void print_comparison(const struct comparison *all) {
  for (size_t i = 0; i < all->differences.count; i++)
    warning("%s", printable(all->differences.items[i]));
  printf("Change in %s%s from %s to %s\n", printable(all->metric),
         all->relative ? " ÷ baseline" : "", printable(all->runs[0]->meta.name),
         printable(all->runs[1]->meta.name));
  const struct run_case *last = NULL;
  for (const struct change *change = all->changes; change < all->changes + all->count; change++) {
    struct estimate factor = change->factor;
    if (!finding_text(change))
      continue;
    if (last != change->cells[0]->of)
      printf("\n%s\n", printable(case_name(all->runs[0], last = change->cells[0]->of)));
    printf("  %-18s %8s %-22s %s\n", printable(change->cells[0]->strategy),
           factor.n && !is_bound(factor) ? percent(factor.value) : "", interval_text(factor),
           printable(finding_text(change)));
  }
  printf(
      "\n%zu regressions past %g%% and %zu improvements, in %zu comparisons whose intervals hold "
      "together at 95%%",
      all->regressions, 100 * all->threshold, all->improvements, all->judged);
  if (all->slower_baselines)
    printf(", BUT %zu baselines ran slower.\nThat is the machine's drift, or a regression that "
           "ratios hide%s",
           all->slower_baselines, all->of_project ? "" : ": count instructions to tell");
  puts(".");
  if (all->other_work)
    printf("%zu are not judged, since their arguments or settings differ.\n", all->other_work);
  if (all->other_programs)
    printf("%zu are not judged, since the baseline's program may have changed%s.\n",
           all->other_programs, all->of_project ? "" : ": count instructions to tell");
  if (all->of_project)
    puts("Two runs cannot tell how the program's own time changed. `rootbench try --against REV` "
         "can:\nit times both builds in the same rounds.");
  if (all->unresolved)
    printf("%zu are too uncertain to rule one out: add rounds, or count instructions.\n",
           all->unresolved);
  if (all->lost)
    printf("%zu results of the first run have none in the second.\n", all->lost);
}
