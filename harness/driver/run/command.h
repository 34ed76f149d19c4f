#ifndef DRIVER_RUN_COMMAND_H
#define DRIVER_RUN_COMMAND_H

/* `rootbench run`; argv[0] is the subcommand. */
int run_command(int argc, char **argv);

#endif
