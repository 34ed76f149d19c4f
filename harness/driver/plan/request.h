/* What the user asked for: the options of `rootbench run` and `rootbench plan`, still as text. */
#ifndef DRIVER_PLAN_REQUEST_H
#define DRIVER_PLAN_REQUEST_H

#include "driver/base/list.h"

#include <jansson.h>

/* NULL where not given. `rootbench run --help` says what each means. */
struct request {
  const char *profile, *experiment, *impl, *workload, *ocaml, *rounds, *metric, *seed, *timeout;
  const char *set, *external, *job, *precision, *budget;
  const char *hosts, *ssh, *remote, *formats;
  const char *run, *results, *plots, *host_name, *dry_run, *resume, *no_report;
};

/* argv[0] is the subcommand. Exits after --help. */
struct request request_parse(int argc, char **argv);

/* The same for `rootbench merge`, which takes only the options that say where output goes. */
struct request request_parse_merge(int argc, char **argv, struct list *runs);

/* The options that a run stores, and the reverse: fills in those not given this time. */
json_t *request_to_json(const struct request *);
void request_restore(struct request *, const json_t *stored);

/* Adds the options that say what to measure, as `rootbench run` takes them. */
void request_arguments(const struct request *, struct list *arguments);

/* The `make bench` line that repeats the run. The caller frees it. */
char *request_command(const struct request *);

#endif
