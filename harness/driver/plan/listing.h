#ifndef DRIVER_PLAN_LISTING_H
#define DRIVER_PLAN_LISTING_H

/* `rootbench list`; argv[0] is the subcommand. */
int list_command(int argc, char **argv);

#endif
