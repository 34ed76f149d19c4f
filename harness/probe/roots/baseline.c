/* What a baseline links in place of a strategy: it keeps no roots and measures nothing. */
#include <boxroot.h>
#include <boxroot_stats.h>
#include <string.h>

#include "probe/outcome.h"

static _Noreturn void unsupported(void) {
  outcome_skip("this workload makes roots from C, which a baseline cannot");
}

const struct boxroot_description *boxroot_describe(void) {
  static const struct boxroot_description description = {.name = RBX_NAME, .major_scan = "runtime"};
  return &description;
}

bool boxroot_setup(void) { return true; }
boxroot boxroot_create(value v) { unsupported(); }
bool boxroot_modify(boxroot *root, value v) { unsupported(); }
void boxroot_delete(boxroot root) { unsupported(); }

_Static_assert(BOXROOT_NOT_MEASURED == UINT64_MAX, "every byte of it is 0xff");
void boxroot_stats_total(struct boxroot_stats *total) { memset(total, 0xff, sizeof *total); }
void boxroot_stats_domain(struct boxroot_stats *stats) { boxroot_stats_total(stats); }
void boxroot_stats_add(struct boxroot_stats *total, const struct boxroot_stats *part) {}

void boxroot_census_take(struct boxroot_census *census, enum boxroot_census_form form) {
  *census = (struct boxroot_census){0};
}
