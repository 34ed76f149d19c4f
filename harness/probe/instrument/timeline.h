/* The log of what the GC does. Recording is all that happens while the workload runs. The log
 * adds little to the process's resident memory, and holds no descriptor for a program to close. */
#ifndef PROBE_TIMELINE_H
#define PROBE_TIMELINE_H

#include <stddef.h>

#include "listener.h"

enum event_type {
  PHASE_BEGINS, /* phases nest */
  PHASE_ENDS,
  ROOTS_SCANNED, /* for `amount` ns up to `time` */
  LEFT_OUT,      /* likewise: time inside a pause that is the probe's work, or an absence */
  DOMAIN_ADDED,
  DOMAIN_REMOVED,
  HEAP_RESIZED, /* to `amount` words */
  LIVE_DATA_MEASURED,
};

struct event {
  uint64_t time, amount;
  uint32_t order; /* breaks ties in time */
  uint16_t domain;
  uint8_t type;
  uint8_t kind : 2;     /* enum collection */
  bool is_explicit : 1; /* the program asked for this phase, so it ran just before and after */
  bool bounds_pause : 1;
};

void timeline_open(void);

/* From any thread, in any order of time. */
void timeline_record(struct event event);

/* Takes the time from `begin` until now out of the domain's pause. */
void timeline_leave_out_since(uint64_t begin, int domain);

/* Empties the buffer ahead of need, and says whether it did. Call it where the time that this
 * takes lies outside pauses, or is left out. */
bool timeline_make_room(void);

/* Ends the recording. The caller frees the events. */
struct event *timeline_close(size_t *count);

/* For the child of a fork, which shares the log: records nothing more, and writes nothing. */
void timeline_abandon(void);

/* Folds the phases within `measured` into pauses and tells the listeners. Changes the events. */
void timeline_replay(struct event *events, size_t count, struct interval measured);

#endif
