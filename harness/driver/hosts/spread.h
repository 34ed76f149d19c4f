/* Spreads a run's jobs over other machines, with GNU parallel and ssh. */
#ifndef DRIVER_HOSTS_SPREAD_H
#define DRIVER_HOSTS_SPREAD_H

#include "driver/plan/plan.h"
#include "driver/run/ledger.h"
#include "driver/run/store.h"

/* Dies unless the request's hosts, if any, and their folder are fit to go into a command. */
void check_hosts(const struct request *);

/* Has each job that the ledger lacks done, and stores its samples. Dies, with those that were done
   stored, if no host could do some. */
void spread_jobs(const struct request *, const struct plan *, const struct store *,
                 struct ledger *);

#endif
