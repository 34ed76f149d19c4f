#include "driver/measure/measure.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/utsname.h>

#define DEVICES "/sys/devices/system/"

enum { LONGEST_TEXT = 16384 };

const char *system_text(const char *path) {
  char text[LONGEST_TEXT];
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, text, sizeof text - 1);
  if (file >= 0)
    close(file);
  text[MAX(size, 0)] = '\0';
  return copy(text);
}

const char *fact_in(const char *text, const char *label) {
  while (*text) {
    const char *end = strchrnul(text, '\n');
    const char *rest = after(text, label);
    if (rest) {
      rest += strspn(rest, "\t :");
      return trim(format("%.*s", (int)(end - rest), rest));
    }
    text = *end ? end + 1 : end;
  }
  return "unknown";
}

const char *system_fact(const char *path, const char *label) {
  return fact_in(system_text(path), label);
}

/* Each enclosing group may have limits. One that is absent, or "max", reads as 0. */
struct allowance cgroup_allowance(const char *root, const char *group) {
  struct allowance least = {INFINITY, INFINITY};
  char *folder = format("%s%s", root, group);
  for (char *end = strchr(folder, '\0'); end && end >= folder + strlen(root);
       end = strrchr(folder, '/')) {
    *end = '\0';
    char *period;
    double quota = strtod(system_text(format("%s/cpu.max", folder)), &period);
    if (quota > 0)
      least.cores = fmin(least.cores, quota / atof(period));
    double limit = atof(system_text(format("%s/memory.max", folder)));
    /* The kernel gives up cached files before it refuses memory. */
    const char *usage = system_text(format("%s/memory.stat", folder));
    double held = atof(system_text(format("%s/memory.current", folder))) -
                  atof(fact_in(usage, "active_file")) - atof(fact_in(usage, "inactive_file"));
    if (limit > 0)
      least.bytes = fmin(least.bytes, fmax(limit - held, 0));
  }
  return least;
}

static struct allowance our_allowance(void) {
  return cgroup_allowance("/sys/fs/cgroup", system_fact("/proc/self/cgroup", "0::"));
}

struct host machine_record(const char *name, const char *ocamlrunparam) {
  struct utsname system;
  cpu_set_t usable;
  if (uname(&system) != 0 || sched_getaffinity(0, sizeof usable, &usable) != 0)
    die_errno("cannot identify this machine");
  return (struct host){
      .name = name ? name : copy(system.nodename),
      .cpu = system_fact("/proc/cpuinfo", "model name"),
      .cores = (long long)fmin(CPU_COUNT(&usable), ceil(our_allowance().cores)),
      .kernel = format("%s %s %s", system.sysname, system.release, system.machine),
      .governor = system_fact(DEVICES "cpu/cpu0/cpufreq/scaling_governor", ""),
      .clocksource = system_fact(DEVICES "clocksource/clocksource0/current_clocksource", ""),
      .load = atof(system_fact("/proc/loadavg", "")),
      .ocamlrunparam = ocamlrunparam,
  };
}

double machine_free_memory(void) {
  return fmin(1024 * atof(system_fact("/proc/meminfo", "MemAvailable")), our_allowance().bytes);
}

void machine_warm_memory(double bytes) {
  void *pages = mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (pages != MAP_FAILED)
    munmap(pages, (size_t)bytes);
}
