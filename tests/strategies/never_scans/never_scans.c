#undef rbx_strategy_scan
#include "core/strategy.h"

void rbx_strategy_scan(struct rbx_store *store, const struct rbx_scan *scan) {
  (void)store;
  (void)scan;
}
