/* The folder of one run, held for writing. Samples are only appended, a whole line at a time;
   meta.json is only replaced whole; and a lock keeps other drivers out until this one is gone. */
#ifndef DRIVER_RUN_STORE_H
#define DRIVER_RUN_STORE_H

#include "driver/plan/request.h"

struct store {
  const char *name, *results, *directory, *plots;
  const char *advice; /* how to complete the run */
  json_t *meta;
  int samples; /* open on samples.jsonl, and locked */
};

/* Where the request's run lives. Without a name, it is called `stem` with the date and time. Dies
   if the name is unfit or, unless resuming, taken. Writes nothing. */
struct store store_locate(const struct request *, const char *stem);

/* Each takes the lock. The first saves the store's `meta`; the second reads it, and drops a torn
   last line of samples. */
void store_create(struct store *);
void store_reopen(struct store *);

void store_save_meta(const struct store *);
void store_append(const struct store *, const json_t *sample);

/* Has the run reported, unless the request says not to, and returns the exit status. */
int store_conclude(const struct store *, const struct request *, size_t failures);

/* Readers, which need no lock. They die at a malformed file or a newer format. */
json_t *stored_meta(const char *directory);
typedef void sample_taker(const json_t *sample, void *context);
void stored_samples(const char *directory, sample_taker *, void *context);

#endif
