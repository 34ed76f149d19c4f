#include "driver/commands/commands.h"

#include "driver/base/values.h"
#include "driver/present/call_sites.h"

#include <stdlib.h>

int profile_command(const struct request *request) {
  struct project *project = project_of_request(request, "profile");
  double timeout =
      request->timeout ? require_positive("--timeout", "seconds", request->timeout) : 0;
  const char *compiler = request->ocaml ? request->ocaml : getenv("OCAML");
  struct site *site = site_open(project, compiler ? compiler : "");
  struct root_profile profile = root_profile_measure(site, timeout);
  print_root_profile(&profile, advise(&profile), request->all != NULL);
  return EXIT_SUCCESS;
}
