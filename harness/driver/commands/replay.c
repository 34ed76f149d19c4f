/* `rootbench replay`: a run of the workload that replays traces, with the user's. */
#include "driver/commands/commands.h"

#include "trace/trace.h"

/* A setting's value cannot hold a blank or a comma, so the workload reads %XX as a byte. */
static const char *as_setting(const char *path) {
  struct list pieces = {0};
  if (*path != '/')
    list_add(&pieces, "./");
  for (const char *c = path; *c; c++)
    if (strchr(LETTERS DIGITS "/._-", *c))
      list_add_format(&pieces, "%c", *c);
    else
      list_add_format(&pieces, "%%%02X", (unsigned char)*c);
  return list_join(&pieces, "");
}

int replay_command(const struct request *given) {
  if (given->operands.count != 1)
    die("replay takes one file, which `rootbench profile --record FILE` has made");
  const char *path = given->operands.items[0];
  struct trace trace;
  const char *fault = trace_open(path, &trace);
  if (fault)
    die("cannot replay %s: %s", path, fault);

  struct request request = *given;
  request.operands = (struct list){0};
  request.experiment = "your_traffic";
  request.set = format("recording=%s", as_setting(path));
  if (given->set)
    request.set = format("%s %s", request.set, given->set);
  return run_command(&request);
}
