/* What the rest of the driver asks of the analysis. None of it measures anything. A run that cannot
 * be read ends the program with a message; each int returned is an exit status. */
#ifndef DRIVER_REPORT_COMMANDS_H
#define DRIVER_REPORT_COMMANDS_H

#include "driver/results/format.h"

/* `rootbench report` and `rootbench compare`; argv[0] is the subcommand. */
int report_command(int argc, char **argv);
int compare_command(int argc, char **argv);

/* Writes summary.csv, report.md and report.html into run_dir and the figures into plots_dir, which
 * is this run's own folder, such as plots/<run>. Prints the closing table and the report's path.
 * formats lists some of "svg pdf png"; SVG is always drawn, and NULL asks for nothing more.
 * Failed samples are reported, and do not make the status non-zero. */
int report_run(const char *run_dir, const char *plots_dir, const char *formats);

/* Ends the program unless report_run would accept these formats. */
void report_check_formats(const char *formats);

/* The widest 95% interval of a ratio in one case, by the samples stored so far: half its width
 * over the ratio, so 0.02 is about +-2%. INFINITY while a ratio has too few rounds for an interval;
 * 0 if the case has no ratio that more rounds could narrow. */
double report_widest_interval(const char *run_dir, const char *ocaml, const char *workload,
                              const char *case_label);

#endif
