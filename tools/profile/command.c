#include "profile/profile.h"

int profile_command(const struct request *request) {
  struct tool profiler = {.name = "profiler",
                          .command = "profile",
                          .flags = LIST("-g"),
                          .vendored = LIST("dropin", "cardroot"),
                          .suppressions = "",
                          .records = request->record != NULL};
  if (request->record)
    recording_require_free(request->record);
  struct tool_run run = tool_run(&profiler, request);
  struct busiest_process busiest = {0};
  struct totals totals = journals_read(&run, recording_consider, &busiest);
  struct list troubles = run_troubles(&run);
  if (totals.processes == 0) {
    list_add(&troubles, "No program ran under the profiler. The command, or --build, must link a "
                        "native OCaml program.");
    die("%s", list_join(&troubles, " "));
  }
  puts("");
  if (troubles.count > 0)
    print_paragraph("", format("%s This is the profile until then.", list_join(&troubles, " ")));
  print_profile(&totals, advise(&totals), request->all != NULL);
  if (request->record)
    recording_save(&busiest, &run, &totals, request->record);
  return run.failure ? EXIT_TROUBLE : EXIT_SUCCESS;
}
