#include "driver/commands/commands.h"

#include "driver/present/present.h"

int profile_command(const struct request *request) {
  struct root_profile profile = root_profile_measure(request, "profile", "profiler");
  print_root_profile(&profile, advise(&profile), request->all != NULL);
  return profile.ending && !profile.was_stopped ? EXIT_TROUBLE : EXIT_SUCCESS;
}

int check_command(const struct request *request) {
  const char *most = request->max_leaked;
  uint64_t most_leaked =
      most ? (uint64_t)require_integer("check", "--max-leaked", most, 0, NUMBER_LIMIT) : UINT64_MAX;
  struct root_profile profile = root_profile_measure(request, "check", "checker");
  return print_findings(&profile, most_leaked);
}
