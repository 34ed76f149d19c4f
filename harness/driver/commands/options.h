/* The one table of options. It serves every command, their --help, and the variables of
   `make bench`. */
#ifndef DRIVER_COMMANDS_OPTIONS_H
#define DRIVER_COMMANDS_OPTIONS_H

#include "driver/plan/request.h"

/* argv[0] is the command. After --help, it prints `usage` and the options, and exits. */
struct request request_parse(int argc, char **argv, const char *usage);

/* Takes the named variables out of the environment, where ROUNDS=10 stands for `run --rounds 10`.
   One that stands for no option is left there, or refused if `strict`. */
struct request request_from_variables(const struct list *named, bool strict);

/* The options that a run stores, and the reverse: fills in those not given this time. */
struct pair *request_stored(const struct request *, size_t *count);
void request_restore(struct request *, const struct pair *, size_t count);

/* The options that say what to measure, as `rootbench run` takes them. */
struct list request_arguments(const struct request *);

/* The line of `make bench`, or of `rootbench try`, that repeats the run. */
char *request_command(const struct request *);

#endif
