/* rootbench: plans, runs, summarises and compares benchmarks of GC root strategies. */
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"
#include "driver/hosts/jobs.h"
#include "driver/hosts/merge.h"
#include "driver/plan/listing.h"
#include "driver/report/commands.h"
#include "driver/run/command.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
  const char *name, *help;
  int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "build, measure and report a profile or an experiment", run_command},
    {"report", "redo a stored run's summary, figures and reports", report_command},
    {"compare", "show what changed between two runs", compare_command},
    {"plan", "print an experiment as independent jobs, one a line", plan_command},
    {"merge", "join runs that measured different cases", merge_command},
    {"list", "name the workloads, strategies and experiments", list_command},
};

static void usage(FILE *stream) {
  fputs("usage: rootbench COMMAND [OPTION...]\n       rootbench --version\n\n", stream);
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    fprintf(stream, "  %-8s %s\n", commands[i].name, commands[i].help);
  fputs("\n`rootbench COMMAND --help` lists a command's options.\n", stream);
}

static int dispatch(int argc, char **argv) {
  if (same(argv[0], "--help") || same(argv[0], "-h") || same(argv[0], "help")) {
    usage(stdout);
    return EXIT_SUCCESS;
  }
  if (same(argv[0], "--version")) {
    puts("rootbench " ROOTBENCH_VERSION);
    return EXIT_SUCCESS;
  }
  struct list names = {0};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (same(argv[0], commands[i].name))
      return commands[i].run(argc, argv);
    list_add(&names, commands[i].name);
  }
  require_known(NULL, "command", argv[0], &names);
  return EXIT_TROUBLE;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    usage(stderr);
    return EXIT_TROUBLE;
  }
  /* A write past `ulimit -f` then fails as on a full disk, and is reported. */
  signal(SIGXFSZ, SIG_IGN);
  int status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout))
    die_errno("cannot write the output");
  return status;
}
