#include "driver/measure/machine.h"

#include "driver/base/text.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#define DEVICES "/sys/devices/system/"

const char *system_fact(const char *path, const char *label) {
  FILE *file = fopen(path, "re");
  const char *found = NULL;
  for (char line[512]; file && !found && fgets(line, sizeof line, file);)
    if (after(line, label))
      found = trim(copy(line + strlen(label) + strspn(line + strlen(label), "\t :")));
  if (file)
    fclose(file);
  return found ? found : "unknown";
}

struct host machine_record(const char *name, const char *ocamlrunparam) {
  struct utsname system;
  cpu_set_t usable;
  if (uname(&system) != 0 || sched_getaffinity(0, sizeof usable, &usable) != 0)
    die_errno("cannot identify this machine");
  return (struct host){
      .name = name ? name : copy(system.nodename),
      .cpu = system_fact("/proc/cpuinfo", "model name"),
      .cores = CPU_COUNT(&usable),
      .kernel = format("%s %s %s", system.sysname, system.release, system.machine),
      .governor = system_fact(DEVICES "cpu/cpu0/cpufreq/scaling_governor", ""),
      .clocksource = system_fact(DEVICES "clocksource/clocksource0/current_clocksource", ""),
      .load = atof(system_fact("/proc/loadavg", "")),
      .ocamlrunparam = ocamlrunparam,
  };
}

double machine_free_memory(void) {
  double bytes = 1024 * atof(system_fact("/proc/meminfo", "MemAvailable"));
  char *group = copy(system_fact("/proc/self/cgroup", "0::"));
  /* Each enclosing control group may have a limit. Where it has none, that reads as 0. */
  for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
    *end = '\0';
    double limit = atof(system_fact(format("/sys/fs/cgroup%s/memory.max", group), ""));
    bytes = limit > 0 ? fmin(bytes, limit) : bytes;
  }
  return bytes;
}
