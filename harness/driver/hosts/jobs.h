/* A job is one case with all its strategies and rounds, so no ratio crosses machines. */
#ifndef DRIVER_HOSTS_JOBS_H
#define DRIVER_HOSTS_JOBS_H

#include "driver/plan/plan.h"

/* The request of each job but for its number: it names the compilers exactly, and has its share of
   the time budget when `machines` work at once. */
struct request job_request(const struct request *, const struct plan *, size_t machines);

/* `rootbench plan`; argv[0] is the subcommand. */
int plan_command(int argc, char **argv);

#endif
