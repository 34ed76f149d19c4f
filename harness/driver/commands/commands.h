/* The commands of rootbench. Each returns its exit status. */
#ifndef DRIVER_COMMANDS_COMMANDS_H
#define DRIVER_COMMANDS_COMMANDS_H

#include "driver/plan/request.h"

int run_command(const struct request *);
int bench_command(const struct request *);
int try_command(const struct request *);
int profile_command(const struct request *);
int plan_command(const struct request *);
int merge_command(const struct request *);
int list_command(const struct request *);
int report_command(const struct request *);
int compare_command(const struct request *);

/* Writes the summary and reports of a stored run into its folder, and the figures into `plots`, in
   the request's formats. Failed samples are reported, and do not make the status non-zero. */
int report_run(const char *directory, const char *plots, const struct request *);

/* Dies unless report_run would accept the request's options. */
void report_check_options(const struct request *);

#endif
