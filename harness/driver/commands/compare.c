/* `rootbench compare`: what changed from one run to another, as a gate for CI. */
#include "driver/commands/commands.h"

#include "driver/base/text.h"
#include "driver/present/changes.h"

#include <stdio.h>
#include <stdlib.h>

static double threshold_of(const char *text) {
  char *end;
  double number = strtod(text, &end);
  if (end == text || (*end && !same(end, "%")) || !(number >= 0 && number <= 1e6))
    die("--threshold takes a percentage from 0 up, such as 5 or 2.5%%, not '%s'", text);
  return number / 100;
}

int compare_command(const struct request *request) {
  double threshold = threshold_of(request->threshold ? request->threshold : "5");
  if (request->operands.count != 2)
    die("compare takes two runs, each a folder or a name under results/");
  const struct run *before = run_read(run_directory(request->operands.items[0]));
  const struct run *after = run_read(run_directory(request->operands.items[1]));
  struct comparison all = compare_runs(before, after, request->metric, threshold);
  print_comparison(&all);
  bool doubtful = all.unresolved || all.slower_baselines || all.lost || all.judged == 0;
  if (request->strict && doubtful && !all.regressions)
    puts("With --strict, this fails: a regression cannot be ruled out.");
  return all.regressions || (request->strict && doubtful) ? EXIT_FOUND_FAULT : EXIT_SUCCESS;
}
