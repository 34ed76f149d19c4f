/* `rootbench compare`: what changed from one run to another, as a gate for CI. */
#include "driver/commands/commands.h"

#include "driver/present/present.h"

int compare_command(const struct request *request) {
  double threshold = threshold_of(request->threshold);
  if (request->operands.count != 2)
    die("compare takes two runs, each a folder or a name under results/");
  const struct run *before = run_read(run_directory(request->operands.items[0]));
  const struct run *after = run_read(run_directory(request->operands.items[1]));
  struct comparison all = compare_runs(before, after, request->metric, threshold);
  print_comparison(&all);
  if (all.regressions)
    return EXIT_FOUND_FAULT;
  bool any_passed = false;
  for (size_t i = 0; i < all.count; i++)
    if (all.changes[i].finding == FOUND_NO_REGRESSION)
      any_passed = true;
  bool doubtful = all.unresolved || all.slower_baselines || all.lost || all.other_work ||
                  all.other_programs || !any_passed;
  if (request->strict && doubtful) {
    puts("With --strict, this fails: a regression cannot be ruled out.");
    return EXIT_FOUND_FAULT;
  }
  if (!any_passed)
    die("nothing was judged, so a regression cannot be ruled out");
  return EXIT_SUCCESS;
}
