/* boxroot_stats.h for the fallback, which measures nothing. */
#include <stdio.h>

#include "boxroot.h"
#include "boxroot_stats.h"
#include "runtime/rival.h"

const struct boxroot_description *boxroot_describe(void) {
  static const struct boxroot_description description = {
      .name = "portable",
      .major_scan = "runtime",
      .aborts_without_memory =
          "the runtime raises or aborts when its table of global roots cannot grow",
      .keeps_memory = "the fallback keeps the nodes of deleted roots for new ones",
  };
  return &description;
}

void boxroot_print_stats(void) {
  if (rbx_gives_way())
    rbx_rival.print_stats();
  else
    printf("%-22s %s\n", "strategy", boxroot_describe()->name);
}

void boxroot_stats_total(struct boxroot_stats *total) {
#define NOT_MEASURED(name, unit, combine, builds) total->name = BOXROOT_NOT_MEASURED;
  BOXROOT_COUNTERS(NOT_MEASURED)
}

void boxroot_stats_domain(struct boxroot_stats *stats) { boxroot_stats_total(stats); }

void boxroot_stats_add(struct boxroot_stats *total, const struct boxroot_stats *part) {
  (void)part;
  boxroot_stats_total(total);
}

void boxroot_stats_remove(struct boxroot_stats *total, const struct boxroot_stats *part) {
  boxroot_stats_add(total, part);
}

void boxroot_census_take(struct boxroot_census *census, enum boxroot_census_form form) {
  (void)form;
  *census = (struct boxroot_census){.live_slots = BOXROOT_NOT_MEASURED,
                                    .bytes = BOXROOT_NOT_MEASURED,
                                    .bytes_mapped = BOXROOT_NOT_MEASURED,
                                    .rooted_words = BOXROOT_NOT_MEASURED};
}
