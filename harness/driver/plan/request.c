#include "driver/plan/request.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum scope {
  MEASURES, /* stored with the run, and part of each of its jobs */
  STORED,   /* stored with the run */
  PASSING,  /* for this command alone */
};

struct choice {
  const char *name, *argument; /* an argument that ends in "..." adds up over repeats */
  size_t field;
  enum scope scope;
  const char *help;
};

#define AT(field) offsetof(struct request, field)
static const struct choice choices[] = {
    {"profile", "NAME", AT(profile), MEASURES, "smoke, default or paper"},
    {"experiment", "FILE", AT(experiment), MEASURES, "an INI file, or a shipped experiment's name"},
    {"impl", "NAME...", AT(impl), MEASURES, "these strategies, beside baseline and control"},
    {"workload", "NAME...", AT(workload), MEASURES, "only these workloads"},
    {"ocaml", "VERSION...", AT(ocaml), MEASURES, "compilers ($OCAML, or the ocamlopt on PATH)"},
    {"rounds", "N", AT(rounds), MEASURES, "timed runs of each program (6)"},
    {"metric", "NAME", AT(metric), MEASURES, "time or instructions"},
    {"seed", "N", AT(seed), MEASURES, "for the workloads and the shuffling (1)"},
    {"timeout", "SECONDS", AT(timeout), MEASURES, "for one process"},
    {"set", "KEY=VALUES...", AT(set), MEASURES, "a setting for every group, such as n=8..10"},
    {"external", "NAME=PATH...", AT(external), MEASURES, "an outside archive, C file or folder"},
    {"job", "N", AT(job), MEASURES, "only that job of `rootbench plan`"},
    {"precision", "SHARE", AT(precision), MEASURES, "add rounds until ratios are within, say, 2%"},
    {"budget", "SECONDS", AT(budget), MEASURES, "the most that those added rounds take (300)"},
    {"hosts", "HOST...", AT(hosts), STORED, "measure on these machines, over ssh"},
    {"ssh", "COMMAND", AT(ssh), STORED, "how to reach them (ssh)"},
    {"remote", "FOLDER", AT(remote), STORED, "where they build (.cache/rootbench)"},
    {"formats", "FORMAT...", AT(formats), STORED, "figures as pdf or png too"},
    {"run", "NAME", AT(run), PASSING, "the run's name (the experiment's, with date and time)"},
    {"results", "FOLDER", AT(results), PASSING, "holds a folder for each run (results)"},
    {"plots", "FOLDER", AT(plots), PASSING, "holds a folder of figures for each run (plots)"},
    {"host-name", "NAME", AT(host_name), PASSING, "what the results call this machine"},
    {"dry-run", NULL, AT(dry_run), PASSING, "show the plan and its size; measure nothing"},
    {"resume", NULL, AT(resume), PASSING, "complete the run that is named"},
    {"no-report", NULL, AT(no_report), PASSING, "store the samples and stop"},
};
enum { CHOICES = COUNT_OF(choices), FIRST_CODE = 256 };

static const char **field(const struct request *request, const struct choice *choice) {
  return (const char **)((const char *)request + choice->field);
}

static bool offered(const char *command, const struct choice *choice) {
  struct list of_merge = LIST("run", "results", "plots", "formats", "no-report");
  bool is_offered = !same(command, "merge") || list_has(&of_merge, choice->name);
  list_free(&of_merge);
  return is_offered;
}

static _Noreturn void help(const char *command) {
  printf("usage: rootbench %s [OPTION...] %s\n%s\n", command,
         same(command, "merge") ? "RUN..." : "[EXPERIMENT]",
         same(command, "run") ? "       rootbench run --resume NAME\n" : "");
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (offered(command, choice))
      printf("  --%s %-*s %s\n", choice->name, (int)(21 - strlen(choice->name)),
             choice->argument ? choice->argument : "", choice->help);
  exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *command, const char *word) {
  struct list names = {0};
  for (size_t i = 0; i < CHOICES; i++)
    if (offered(command, &choices[i]))
      list_add_format(&names, "--%s", choices[i].name);
  require_known(command, "option", format("%.*s", (int)strcspn(word, "="), word), &names);
  die("%s: %s %s", command, word, strchr(word, '=') ? "takes no value" : "needs a value");
}

static void take(struct request *request, const struct choice *choice, const char *value) {
  const char **place = field(request, choice);
  if (value && (!is_utf8(value) || !value[strspn(value, BLANKS)]))
    die("--%s needs a value, in UTF-8", choice->name);
  if (!value)
    *place = "yes";
  else
    *place = *place && strstr(choice->argument, "...") ? format("%s %s", *place, value) : value;
}

/* Leaves the operands at argv[optind]. */
static struct request parse_options(int argc, char **argv) {
  struct option options[CHOICES + 2] = {{"help", no_argument, NULL, 'h'}}, *next = options + 1;
  for (int i = 0; i < CHOICES; i++)
    if (offered(argv[0], &choices[i]))
      *next++ = (struct option){choices[i].name, choices[i].argument != NULL, NULL, FIRST_CODE + i};
  struct request request = {0};
  opterr = 0;
  for (int code; (code = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
    if (code == 'h')
      help(argv[0]);
    if (code < FIRST_CODE)
      refuse(argv[0], optopt > 0 && optopt < FIRST_CODE ? format("-%c", optopt) : argv[optind - 1]);
    take(&request, &choices[code - FIRST_CODE], optarg);
  }
  return request;
}

struct request request_parse(int argc, char **argv) {
  struct request request = parse_options(argc, argv);
  const char **operand = request.resume ? &request.run : &request.experiment;
  if (optind < argc && !*operand && is_utf8(argv[optind]))
    *operand = argv[optind++];
  if (optind < argc)
    die("%s: unexpected '%s'; quote a list, as in --impl 'a b'", argv[0], argv[optind]);
  return request;
}

struct request request_parse_merge(int argc, char **argv, struct list *runs) {
  struct request request = parse_options(argc, argv);
  *runs = list_of((const char *const *)argv + optind);
  if (runs->count == 0)
    die("merge: name the runs to join: rootbench merge [--run NAME] RUN...");
  return request;
}

json_t *request_to_json(const struct request *request) {
  json_t *stored = json_object();
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->scope != PASSING && *field(request, choice))
      json_object_set_new(stored, choice->name, json_string(*field(request, choice)));
  return stored;
}

void request_restore(struct request *request, const json_t *stored) {
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->scope != PASSING && !*field(request, choice))
      *field(request, choice) = json_string_value(json_object_get(stored, choice->name));
}

void request_arguments(const struct request *request, struct list *arguments) {
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->scope == MEASURES && *field(request, choice)) {
      list_add_format(arguments, "--%s", choice->name);
      list_add(arguments, *field(request, choice));
    }
}

char *request_command(const struct request *request) {
  struct list words = LIST("make", "bench");
  for (const struct choice *choice = choices; choice < choices + CHOICES; choice++)
    if (choice->scope != PASSING && *field(request, choice)) {
      list_add_format(&words, "%s=%s", choice->name, *field(request, choice));
      for (char *c = words.items[words.count - 1]; *c != '='; c++)
        *c = (char)toupper(*c);
    }
  char *command = shell_line(&words);
  list_free(&words);
  return command;
}
