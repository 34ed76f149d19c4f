/* samples.jsonl: one line for each process that was run. This is its one reader. */
#ifndef DRIVER_STORE_SAMPLES_H
#define DRIVER_STORE_SAMPLES_H

#include "driver/plan/plan.h"

/* In a cell, a later one overrides an earlier one. */
enum status { STATUS_NOT_RUN, STATUS_OK, STATUS_SKIPPED, STATUS_TIMEOUT, STATUS_FAILED };
extern const char *const status_names[STATUS_FAILED + 1];

/* Which of hyperfine's figures a sample's `time` is. */
enum clock { NO_CLOCK, WALL_CLOCK, CPU_CLOCK };

struct sample {
  struct run_case *of;
  size_t strategy; /* index into the case's strategies */
  enum pass pass;
  int round;
  enum status status;
  const char *host, *cause, *checksum;

  enum method method; /* that it got: sequential or interleaved */
  enum clock clock;
  int layout;
  double time;           /* 0 if it has none */
  const char *why_alone; /* why its case does not take turns, though the plan would; or "" */
  /* The seconds after which the program was stopped for being past its case's bound, or 0. Its
     status is then STATUS_TIMEOUT, but it takes part in the next round. */
  double more_than;
  json_t *json; /* the whole line, for the program's own figures */
};

/* A new reference to its line. Of its `json`, that takes the program's own figures and `time`. */
json_t *sample_to_json(const struct sample *);

/* Fills in a sample, which points into the JSON. Returns NULL, or what is wrong. */
const char *sample_parse(const struct plan *, json_t *, struct sample *);

/* Returns NULL, or a message that ends the program. The sample lasts for the visit alone. */
typedef const char *sample_visitor(void *context, const struct sample *);

/* Visits every complete line, and dies with the number of a malformed one. A missing file has no
   lines. */
void samples_each(const char *directory, const struct plan *, sample_visitor *, void *context);

/* Whether the run's folder has samples.jsonl.gz instead, which is read alike. */
bool samples_are_compressed(const char *directory);

#endif
