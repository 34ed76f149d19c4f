#include "driver/commands/commands.h"

#include <getopt.h>

enum life {
  MEASURES, /* stored with the run, and part of each of its jobs */
  STORED,   /* stored with the run */
  PROGRAM,  /* says how the user's own program is built, run and checked */
  PASSING,  /* for this command alone */
};

struct choice {
  const char *member; /* of struct request; the option has '-' for '_' */
  size_t offset;
  const char *argument; /* NULL: none. One that ends in "..." adds up over repeats. */
  const char *commands;
  enum life life;
  const char *help;
};

#define AT(member) #member, offsetof(struct request, member)
#define RUN "run plan"
#define TRY "run plan try replay"
static const struct choice choices[] = {
    {AT(build), "COMMAND", "try profile check", PROGRAM, "builds the program; for bash"},
    {"stdin", offsetof(struct request, input), "FILE", "try profile check", PROGRAM,
     "what the program reads"},
    {AT(status), "N", "try profile check", PROGRAM, "the exit status that it should have"},
    {AT(check), "WHAT", "try", PROGRAM, "output, which includes the status; or status alone"},
    {AT(ignore), "PATTERN", "try", PROGRAM, "lines of output that are not checked, as for grep -E"},
    {AT(against), "REV|FOLDER", "try", PROGRAM, "compare today's build with that one"},
    {AT(threshold), "PERCENT", "try", PROGRAM, "exit with 1 if it is slower by more than this (5)"},
    {AT(keep), "FOLDER", "try", PASSING, "also write the program there as a workload"},
    {"profile", offsetof(struct request, preset), "NAME", RUN, MEASURES,
     "smoke, default, full, paper or large"},
    {AT(experiment), "FILE", RUN, MEASURES, "an INI file, or a shipped experiment's name"},
    {AT(impl), "NAME...", TRY, MEASURES, "these strategies, beside baseline and control"},
    {AT(workload), "NAME...", RUN, MEASURES, "only these workloads; a path is one's folder"},
    {AT(with_workload), "PATH...", RUN, MEASURES, "these workloads' folders, beside the others"},
    {AT(ocaml), "COMPILER...", TRY, MEASURES, "each [LABEL=]VERSION or [LABEL=]PREFIX"},
    {AT(rounds), "N", TRY, MEASURES, "timed runs of each program (6)"},
    {AT(most_rounds), "N", RUN, MEASURES, "double them up to this while a verdict is open"},
    {AT(metric), "NAME", TRY, MEASURES, "time or instructions"},
    {AT(method), "NAME", TRY, MEASURES, "for time: auto, interleaved or sequential"},
    {AT(memory), "MEGABYTES", TRY, MEASURES, "for interleaved programs together (half the free)"},
    {AT(seed), "N", TRY, MEASURES, "for the workloads and the shuffling (1)"},
    {AT(timeout), "SECONDS", TRY, MEASURES, "for one process"},
    {AT(set), "KEY=VALUES...", TRY, MEASURES, "a setting for every group, such as size=8..10"},
    {AT(external), "NAME=PATH...", TRY, MEASURES, "an outside archive, C file or folder"},
    {AT(job), "N", RUN, MEASURES, "only that job of `rootbench plan`"},
    {AT(precision), "SHARE", TRY, MEASURES, "add rounds until ratios are within, say, 2%"},
    {AT(budget), "SECONDS", TRY, MEASURES,
     "for those rounds (300), or for a verdict of --against (600)"},
    {AT(hosts), "HOST...", RUN, STORED, "measure on these machines, over ssh"},
    {AT(ssh), "COMMAND", RUN, STORED, "how to reach them (ssh)"},
    {AT(remote), "FOLDER", RUN, STORED, "where they build (.cache/rootbench)"},
    {AT(formats), "FORMAT...", TRY " merge report", STORED, "pdf, png or tex, beside svg"},
    {AT(width), "LENGTH", TRY " merge report", STORED, "of figures for a paper, such as 8.5cm"},
    {AT(run), "NAME", TRY " merge", PASSING, "the run's name (the experiment's, with the date)"},
    {AT(results), "FOLDER", TRY " merge", PASSING, "holds a folder for each run (results)"},
    {AT(plots), "FOLDER", TRY " merge", PASSING, "holds a folder of figures for each run (plots)"},
    {AT(host_name), "NAME", RUN, PASSING, "what the results call this machine"},
    {AT(dry_run), NULL, RUN, PASSING, "show the plan and its size; measure nothing"},
    {AT(resume), NULL, RUN, PASSING, "complete the run that is named"},
    {AT(no_report), NULL, TRY " merge", PASSING, "store the samples and stop"},
    {AT(plots), "FOLDER", "report", PASSING, "where the figures go (plots/<run>)"},
    {AT(all), NULL, "report", PASSING, "every figure and table of every case, not a selection"},
    {AT(ocaml), "COMPILER", "profile check", PASSING, "the VERSION or PREFIX that the build uses"},
    {AT(timeout), "SECONDS", "profile", PASSING, "stop a program after so long"},
    {AT(timeout), "SECONDS", "check", PASSING, "a test that takes longer is hung (600)"},
    {AT(record), "FILE", "profile", PASSING, "save the root traffic, for `rootbench replay`"},
    {AT(all), NULL, "profile", PASSING, "every call site, not a screenful"},
    {AT(max_leaked), "N", "check", PASSING, "more roots left at exit are a finding (any number)"},
    {AT(ignore_site), "NAME...", "check", PASSING,
     "suppress all in these C functions; * is a wildcard"},
    {AT(suppressions), "FILE", "check", PASSING, "known findings, as lines of KIND FUNCTION"},
    {AT(sarif), "FILE", "check", PASSING, "also write the findings there, as SARIF"},
    {AT(metric), "NAME", "compare", PASSING, "any metric that has rounds (the runs' own)"},
    {AT(threshold), "PERCENT", "compare", PASSING, "the least change that is a regression (5)"},
    {AT(strict), NULL, "compare", PASSING, "also fail when a regression cannot be ruled out"},
    {AT(namespace), "NAME", "vendor", PASSING, "goes in front of every exported symbol"},
    {AT(impl), "NAME", "vendor", PASSING, "cardroot or dropin (cardroot)"},
    {AT(strict), NULL, "bench", PASSING, "refuse a VARIABLE that stands for no option"},
};
enum { CHOICES = COUNT_OF(choices), FIRST_CODE = 256 };

static int dashed(int c) { return c == '_' ? '-' : c; }
static char *name_of(const struct choice *choice) { return recased(choice->member, dashed); }
static char *variable_of(const struct choice *choice) { return recased(choice->member, toupper); }

static const char **field(const struct request *request, const struct choice *choice) {
  return (const char **)((const char *)request + choice->offset);
}

static bool offered(const char *command, const struct choice *choice) {
  struct list commands = words_of(choice->commands);
  return list_has(&commands, command);
}

static _Noreturn void help(const char *command, const char *usage) {
  puts(usage);
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (offered(command, choice))
      printf("  --%s %-*s %s\n", name_of(choice), (int)(21 - strlen(choice->member)),
             choice->argument ? choice->argument : "", choice->help);
  exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *command, const char *word) {
  struct list names = {0};
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (offered(command, choice))
      list_add_format(&names, "--%s", name_of(choice));
  require_known(command, "option", format("%.*s", (int)strcspn(word, "="), word), &names);
  die("%s: %s %s", command, word, strchr(word, '=') ? "takes no value" : "needs a value");
}

static void take(struct request *request, const struct choice *choice, const char *value) {
  const char **place = field(request, choice);
  if (value && !*value && place == &request->formats)
    return; /* an empty list */
  if (value && (!is_utf8(value) || !value[strspn(value, BLANKS)]))
    die("--%s needs a value, in UTF-8", name_of(choice));
  if (!value)
    *place = "yes";
  else if (*place && strstr(choice->argument, "..."))
    *place = format("%s %s", *place, value);
  else
    *place = value;
}

struct request request_parse(int argc, char **argv, const char *usage) {
  struct option options[CHOICES + 2] = {{"help", no_argument, NULL, 'h'}}, *next = options + 1;
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (offered(argv[0], choice))
      *next++ = (struct option){name_of(choice), choice->argument != NULL, NULL,
                                FIRST_CODE + (int)(choice - choices)};
  struct request request = {0};
  opterr = 0;
  for (;;) {
    int code = getopt_long(argc, argv, "h", options, NULL);
    if (code == -1)
      break;
    if (code == 'h')
      help(argv[0], usage);
    if (code < FIRST_CODE) {
      bool is_letter = optopt > 0 && optopt < FIRST_CODE;
      refuse(argv[0], is_letter ? format("-%c", optopt) : argv[optind - 1]);
    }
    take(&request, &choices[code - FIRST_CODE], optarg);
  }
  request.operands = list_of((const char *const *)argv + optind);
  return request;
}

struct request request_from_variables(const struct list *named, bool strict) {
  struct request request = {0};
  struct list variables = {0}, off = LIST("0", "no"), on = LIST("1", "yes");
  const char *resumed = NULL;
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++) {
    if (!offered("run", choice))
      continue;
    list_add(&variables, variable_of(choice));
    if (!list_has(named, variable_of(choice)))
      continue;
    const char *set = getenv(variable_of(choice)), *value = copy(set ? set : "");
    unsetenv(variable_of(choice));
    if (!value[strspn(value, BLANKS)] || (!choice->argument && list_has(&off, value)))
      continue;
    take(&request, choice, choice->argument ? value : NULL);
    if (field(&request, choice) == &request.resume && !list_has(&on, value))
      resumed = value;
  }
  for (size_t i = 0; strict && i < named->count; i++)
    require_known(NULL, "variable", named->items[i], &variables);
  if (resumed)
    request.run = resumed;
  return request;
}

struct pair *request_stored(const struct request *request, size_t *count) {
  struct pair *stored = NULL;
  *count = 0;
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->life <= STORED && *field(request, choice))
      *PUSH(stored, *count) = (struct pair){name_of(choice), *field(request, choice)};
  return stored;
}

void request_restore(struct request *request, const struct pair *stored, size_t count) {
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->life <= STORED && !*field(request, choice))
      *field(request, choice) = pair_value(stored, count, name_of(choice));
}

struct list request_arguments(const struct request *request) {
  struct list arguments = {0};
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->life == MEASURES && *field(request, choice)) {
      list_add_format(&arguments, "--%s", name_of(choice));
      list_add(&arguments, *field(request, choice));
    }
  return arguments;
}

static char *try_line(const struct request *request) {
  struct list words = LIST("cd", bash_word(real_path(".")), "&&", "rootbench", "try");
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->life != PASSING && offered("try", choice) && *field(request, choice))
      list_add_format(&words, "--%s %s", name_of(choice), bash_word(*field(request, choice)));
  list_add(&words, "--");
  for (size_t i = 0; i < request->program.count; i++)
    list_add(&words, bash_word(request->program.items[i]));
  return list_join(&words, " ");
}

char *request_command(const struct request *request) {
  if (request->program.count > 0)
    return try_line(request);
  struct list words = LIST("make", "bench");
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->life <= STORED && *field(request, choice))
      list_add_format(&words, "%s=%s", variable_of(choice), *field(request, choice));
  return shell_line(&words);
}
