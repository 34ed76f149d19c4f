/* What the probe needs of one version of OCaml: ocaml4.c or ocaml5.c. All need the runtime lock. */
#ifndef PROBE_RUNTIME_H
#define PROBE_RUNTIME_H

#include <stdbool.h>
#include <stdint.h>

struct runtime_figures {
  double minor_collections, major_collections, forced_major_collections, compactions;
  double minor_words, promoted_words, major_words;
  double heap_words, top_heap_words;
};

/* Begins to record the GC's phases on the timeline. */
void runtime_watch(void);

/* In a forked child, with or without the lock: keeps its collections off the parent's timeline. */
void runtime_abandon(void);

/* Runs `install`, and times the scan hook that it installs from then on. The hooks that were there
 * before, such as that of systhreads, still run and are not timed. */
void runtime_time_scan_hook(void (*install)(void));
bool runtime_has_scan_hook(void);

void runtime_explicit_collection_ends(void);

/* Called by Cycle_alarm. Whether this is its first call in this major cycle. */
bool runtime_alarm_rings(void);

/* Brings the timeline up to date. Returns NULL, or why it is incomplete. */
const char *runtime_drain(void);

int runtime_domain(void);
struct runtime_figures runtime_figures(void);

/* May walk the heap and allocate. */
double runtime_fragment_words(void);

#endif
