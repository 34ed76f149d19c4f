/* Joins runs that measured different cases. */
#ifndef DRIVER_HOSTS_MERGE_H
#define DRIVER_HOSTS_MERGE_H

#include <jansson.h>

/* Adds to one meta.json the hosts, builds and verdicts of another that it lacks. */
void merge_records(json_t *into, const json_t *from);

/* `rootbench merge`; argv[0] is the subcommand. */
int merge_command(int argc, char **argv);

#endif
