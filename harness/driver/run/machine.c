#include "driver/run/machine.h"

#include "driver/base/home.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

/* The rest of the first line that starts with `label`. */
static json_t *fact(const char *path, const char *label) {
  FILE *file = fopen(path, "re");
  json_t *found = NULL;
  for (char line[512]; file && !found && fgets(line, sizeof line, file);)
    if (after(line, label))
      found = json_string(trim(line + strlen(label) + strspn(after(line, label), "\t :")));
  if (file)
    fclose(file);
  return found ? found : json_string("unknown");
}

json_t *machine_record(const char *name, const char *ocamlrunparam) {
  struct utsname system;
  cpu_set_t usable;
  double load;
  if (uname(&system) != 0 || sched_getaffinity(0, sizeof usable, &usable) != 0)
    die_errno("cannot identify this machine");
  return json_pack("{ss so si ss++++ so so so? ss}", "name", name ? name : system.nodename, "cpu",
                   fact("/proc/cpuinfo", "model name"), "cores", CPU_COUNT(&usable), "kernel",
                   system.sysname, " ", system.release, " ", system.machine, "governor",
                   fact("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", ""), "clocksource",
                   fact("/sys/devices/system/clocksource/clocksource0/current_clocksource", ""),
                   "load", getloadavg(&load, 1) == 1 ? json_real((int)(load * 100) / 100.0) : NULL,
                   "ocamlrunparam", ocamlrunparam);
}

json_t *source_commit(void) {
  struct outcome answer = process_run(
      (struct process){.argv = LIST("scripts/revision"), .directory = home_directory()});
  json_t *commit = json_string(outcome_ok(&answer) ? trim(answer.output) : "unknown");
  outcome_free(&answer);
  return commit;
}

json_t *time_stamp(void) {
  char text[32];
  time_t now = time(NULL);
  strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
  return json_string(text);
}
