#undef rbx_strategy_scan
#include "core/strategy.h"

#include <time.h>

void rbx_sound_scan(struct rbx_store *store, const struct rbx_scan *scan);

void rbx_strategy_scan(struct rbx_store *store, const struct rbx_scan *scan) {
  struct timespec left = {.tv_nsec = 20000000};
  while (scan->kind == RBX_SCAN_MARK && nanosleep(&left, &left) != 0) {
  }
  rbx_sound_scan(store, scan);
}
