#include "counters.h"

#include <boxroot_stats.h>
#include <pthread.h>

#include "listener.h"
#include "measurements.h"
#include "runtime.h"

static struct boxroot_stats total_before, main_before;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the two below */
static struct boxroot_stats ended[MAX_DOMAINS];          /* domains that share an id add up */
static bool has_ended[MAX_DOMAINS];

void counters_restart(void) {
  boxroot_stats_total(&total_before);
  boxroot_stats_domain(&main_before);
}

void probe_domain_ends(void) {
  int domain = runtime_domain();
  if (domain >= MAX_DOMAINS)
    return;
  struct boxroot_stats own;
  boxroot_stats_domain(&own);
  pthread_mutex_lock(&lock);
  if (has_ended[domain])
    boxroot_stats_add(&own, &ended[domain]);
  ended[domain] = own;
  has_ended[domain] = true;
  pthread_mutex_unlock(&lock);
}

/* Only sums have a part that belongs to the set-up: peaks and levels are of the whole process. */
static void report(const char *prefix, const struct boxroot_stats *now,
                   const struct boxroot_stats *before) {
  enum { SUM, MAX, LEVEL };
#define REPORT(name, unit, combine, builds)                                                        \
  if (now->name != BOXROOT_NOT_MEASURED)                                                           \
    probe_metric(NAME("%s" #name, prefix), unit,                                                   \
                 (double)(now->name - ((combine) == SUM ? before->name : 0)));
  BOXROOT_COUNTERS(REPORT)
#undef REPORT
}

void counters_report(void) {
  struct boxroot_stats now, nothing = {0};
  boxroot_stats_total(&now);
  report("", &now, &total_before);

  bool several_domains = false;
  for (int domain = 1; domain < MAX_DOMAINS; domain++)
    several_domains |= has_ended[domain];
  if (!several_domains)
    return;
  boxroot_stats_domain(&now);
  report("domain0_", &now, &main_before);
  for (int domain = 1; domain < MAX_DOMAINS; domain++)
    if (has_ended[domain])
      report(NAME("domain%d_", domain), &ended[domain], &nothing);
}
