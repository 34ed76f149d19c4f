/* Runs a trace's collections. A major cycle may have minor ones in it, so each minor collection
 * waits until the next event is known. */
#ifndef TRAFFIC_COLLECTOR_H
#define TRAFFIC_COLLECTOR_H

#include "trace/trace.h"

struct collector {
  uint64_t minors_owed;
  bool is_cycle_done; /* by the compaction just before it */
};

void collector_take(struct collector *, enum trace_action collection);

/* Before a call, and at the end. */
void collector_catch_up(struct collector *);

#endif
