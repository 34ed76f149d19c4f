/* Spreads a run's jobs over other machines, with GNU parallel and ssh. */
#ifndef DRIVER_MEASURE_HOSTS_H
#define DRIVER_MEASURE_HOSTS_H

#include "driver/measure/ledger.h"
#include "driver/store/store.h"

/* The request's hosts, if any. Dies unless they and their folder are fit to go into a command. */
struct list hosts_of(const struct request *);

/* Has a file or folder go to each host, under a `label` of its own. Returns where it will be. */
const char *hosts_stage(const struct store *, const char *label, const char *path);

/* Has each job that the ledger lacks done, by `rootbench run` with these options, and stores its
   samples. Dies, with those that were done stored, if no host could do some. */
void hosts_spread(const struct request *, struct list job_options, struct store *, struct ledger *);

#endif
