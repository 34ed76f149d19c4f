/* A listener hears what the GC did during the measurement. The calls come from one thread, in
 * order of time (ns), once the workload has ended. Any callback may be NULL. */
#ifndef PROBE_LISTENER_H
#define PROBE_LISTENER_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DOMAINS = 128 };

enum collection {
  COLLECTION_MINOR,
  COLLECTION_MAJOR_WORK,  /* marking, sweeping or compaction */
  COLLECTION_MAJOR_CYCLE, /* one major cycle gives way to the next */
  COLLECTION_NONE,        /* the program is stopped for something else, such as a barrier */
};

struct interval {
  uint64_t begin, end;
};

/* The nanoseconds of a pause that were spent on each kind of work. They add up to its length. */
struct work {
  uint64_t minor, major;
};

/* A pause of a domain is program_stops, any collections and scans, then program_resumes. Every
 * domain hears of each minor collection and major cycle. */
struct listener {
  void (*start_up)(uint64_t time);
  void (*program_stops)(int domain, uint64_t time);
  void (*collection_begins)(int domain, uint64_t time, enum collection kind);
  void (*roots_scanned)(int domain, struct interval scan, bool major);
  void (*program_resumes)(int domain, struct interval pause, struct work work);
  void (*domain_added)(int domain, uint64_t time);
  void (*domain_removed)(int domain, uint64_t time);
  void (*heap_resized)(uint64_t time, uint64_t words);
  void (*live_data_measured)(uint64_t time, uint64_t words);
  void (*shut_down)(uint64_t time);
};

void listener_attach(const struct listener *listener);

extern const struct listener basic_statistics, pause_histograms, mutator_utilisation;

/* Opens the file, or refuses the run. */
const struct listener *chrome_trace(const char *path);

#endif
