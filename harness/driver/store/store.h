/* The folder of one run, held for writing. Samples are only appended, a whole line at a time;
   meta.json is only replaced whole; and a lock keeps other drivers out until this one is gone. */
#ifndef DRIVER_STORE_STORE_H
#define DRIVER_STORE_STORE_H

#include "driver/store/meta.h"

struct store {
  const char *name, *results, *directory, *plots;
  const char *advice; /* how to complete the run */
  const char *stem;   /* of a name that we made up; NULL if the user chose it */
  struct meta meta;
  struct plan plan;
  int samples; /* open on samples.jsonl, and locked */
};

/* Where the request's run lives. Without a name, it is called `stem` with the date and time. Dies
   if the name is unfit or, unless resuming, taken. Writes nothing. */
struct store store_locate(const struct request *, const char *stem);

/* Each takes the lock. The first saves the store's meta and plan; the second reads them, and drops
   a torn last line of samples. */
void store_create(struct store *, const struct request *);
void store_reopen(struct store *);

void store_save_meta(const struct store *);
void store_append(const struct store *, const json_t *sample);

#endif
