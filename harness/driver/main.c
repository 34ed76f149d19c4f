/* rootbench: plans, runs, summarises and compares benchmarks of GC root strategies. */
#include "check/check.h"
#include "driver/commands/commands.h"
#include "profile/profile.h"

#include <fcntl.h>
#include <signal.h>

#define IN_A_COPY "COMMAND, such as `dune runtest`, and any --build run in a copy of the project.\n"
#define WHAT_A_RUN_IS "A run is a folder, or a name under results/.\n"

static const struct {
  const char *name, *operands, *help, *more_help;
  int (*run)(const struct request *);
} commands[] = {
    {"run", "[OPTION...] [EXPERIMENT]\n       rootbench run --resume NAME",
     "build, measure and report a profile or an experiment", "", run_command},
    {"try", "[OPTION...] --build 'COMMAND' -- PROGRAM [ARGUMENT...]",
     "measure your own program with other roots, or against another build",
     "Both run in a private copy of the project. PROGRAM is, or starts, a native executable that\n"
     "COMMAND links. With --against, it exits with 0 if the change is within the threshold, 1 if "
     "it\n"
     "is past it, 2 if a build or its program fails, and 3 if the time was too short to tell.\n",
     try_command},
    {"profile", "[OPTION...] -- COMMAND [ARGUMENT...]",
     "show where your own program makes roots, and what they cost",
     IN_A_COPY "The profile covers each native OCaml program that they link and COMMAND runs.\n",
     profile_command},
    {"check", "[OPTION...] -- COMMAND [ARGUMENT...]",
     "find missing and misused roots in your own stubs",
     IN_A_COPY
     "Exits with 1 for a finding, and with 2 if COMMAND failed or ran none of the stubs.\n",
     check_command},
    {"replay", "[OPTION...] FILE", "measure each strategy on a program's recorded root traffic",
     "FILE is a trace, which `rootbench profile --record FILE` makes.\n", replay_command},
    {"report", "[OPTION...] RUN", "redo a stored run's summary, figures and reports", WHAT_A_RUN_IS,
     report_command},
    {"compare", "[OPTION...] BEFORE AFTER", "show what changed between two runs",
     "Exits with 1 if a strategy newly fails or times out, or if a whole interval lies past the\n"
     "threshold. " WHAT_A_RUN_IS,
     compare_command},
    {"plan", "[OPTION...] [EXPERIMENT]", "print an experiment as independent jobs, one a line", "",
     plan_command},
    {"merge", "[OPTION...] RUN...", "join runs that measured different cases", WHAT_A_RUN_IS,
     merge_command},
    {"list", "[KIND]", "name the workloads, strategies and experiments",
     "KIND is one of: workloads, strategies, baselines, parameters, profiles, experiments.",
     list_command},
    {"vendor", "[OPTION...] FOLDER", "write boxroot.h and boxroot.c for a binding to ship", "",
     vendor_command},
    {"bench", "[--strict] [VARIABLE...]",
     "what `make bench` calls: run, with variables for options",
     "With the VARIABLE ROUNDS, ROUNDS=10 in the environment is --rounds 10.\n", bench_command},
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
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    list_add(&names, commands[i].name);
  size_t i = require_known(NULL, "command", argv[0], &names);
  struct request request =
      request_parse(argc, argv,
                    format("usage: rootbench %s %s\n\n%s: %s.\n%s", argv[0], commands[i].operands,
                           argv[0], commands[i].help, commands[i].more_help));
  return commands[i].run(&request);
}

/* The next file to be opened would take the place of a closed stream, and get what is printed. */
static void fill_closed_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
      exit(EXIT_TROUBLE);
}

int main(int argc, char **argv) {
  fill_closed_streams();
  json_set_alloc_funcs(malloc_or_die, free); /* else it takes a want of memory for bad input */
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
