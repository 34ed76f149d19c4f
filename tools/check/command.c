#include "check/check.h"

#include <inttypes.h>

enum { USUAL_TIMEOUT = 600 };

struct gathering {
  const struct tool_run *run;
  struct suppressions suppressions;
  struct findings findings;
  struct coverage coverage;
  struct list endings;
};

static void gather(const struct journal *journal, void *context) {
  struct gathering *all = context;
  findings_add(&all->findings, all->run, journal, &all->suppressions);
  coverage_add(&all->coverage, journal);
  struct list lines = ending_lines(all->run, journal);
  for (size_t i = 0; i < lines.count; i++)
    if (!list_has(&all->endings, lines.items[i]))
      list_add(&all->endings, lines.items[i]);
}

/* Keeps the call sites that left roots and are not suppressed, and counts those roots. */
static uint64_t roots_left(struct totals *totals, const struct suppressions *suppressions) {
  size_t kept = 0;
  uint64_t left = 0;
  for (size_t i = 0; i < totals->site_count; i++)
    if (totals->sites[i].live > 0 && !suppresses(suppressions, LEAKED, totals->sites[i].source)) {
      left += totals->sites[i].live;
      totals->sites[kept++] = totals->sites[i];
    }
  totals->site_count = kept;
  return left;
}

static struct check_result result_of_run(const struct tool_run *run,
                                         struct suppressions suppressions, uint64_t most_leaked) {
  struct gathering all = {.run = run, .suppressions = suppressions, .coverage = coverage_open(run)};
  struct check_result result = {.run = run, .totals = journals_read(run, gather, &all)};
  result.findings = findings_to_report(&all.findings);
  result.suppressed = all.findings.count - result.findings.count;
  result.endings = all.endings;
  result.stub_count = all.coverage.stubs.count;
  result.not_run = stubs_not_run(&all.coverage);
  result.unchecked = unchecked_programs(run);

  const bool *remarks = result.totals.remarks;
  bool ran_to_end = run_is_whole(run) && !remarks[REMARK_STOPPED];
  result.is_complete = ran_to_end && has_checked_something(&all.coverage, &result.totals) &&
                       !remarks[REMARK_DEBUG_RUNTIME] && !remarks[REMARK_LOST_ENTRIES];
  uint64_t left = roots_left(&result.totals, &suppressions);
  if (ran_to_end && left > most_leaked)
    result.leak = format("%" PRIu64 " roots were left at exit, and --max-leaked allows %" PRIu64
                         ". Remove each root when its owner is released.",
                         left, most_leaked);
  return result;
}

int check_command(const struct request *request) {
  uint64_t most_leaked = UINT64_MAX;
  if (request->max_leaked)
    most_leaked = require_integer("check", "--max-leaked", request->max_leaked, 0, NUMBER_LIMIT);
  if (request->sarif)
    sarif_require_free(request->sarif);
  struct suppressions suppressions = suppressions_read(request);
  /* Without the second, a compiler may drop a malloc whose free an exception skips. The last two
     are gcc's and clang's way to have each function call __fentry__. The usual -pg would change the
     link too. */
  struct list flags = LIST("-g", "-fno-builtin-free", "-fprofile -mfentry", "-Wp,-pg,-mfentry");
  struct tool checker = {.name = "checker",
                         .command = "check",
                         .flags = flags,
                         .headers = format("%s/tools/checker/include", home_directory()),
                         .suppressions = suppressions_text(&suppressions),
                         .timeout = USUAL_TIMEOUT};
  struct tool_run run = tool_run(&checker, request);
  struct check_result result = result_of_run(&run, suppressions, most_leaked);
  print_check_result(&result);
  print_annotations(&result);
  if (request->sarif)
    sarif_write(&result, request->sarif);
  if (result.findings.count > 0 || result.leak)
    return EXIT_FOUND_FAULT;
  return result.is_complete ? EXIT_SUCCESS : EXIT_TROUBLE;
}
