#include "run/run.h"

#include "driver/build/build.h"
#include "inject/injection.h"

#include <fcntl.h>

enum { LARGEST_STATUS = 127 };

/* Among nm's lines. Only vendored files define these names as weak, and they may have a namespace.
 */
#define HAS_BOXROOT_H " ([Tt] |W (.*_)?)boxroot_"
#define HAS_VENDORED_DROPIN " W (.*_)?boxroot_dropin_register$"
#define HAS_VENDORED_FILES " W (.*_)?boxroot_teardown$"

/* Builds the tool, and has the links that the user's variables lead to put it in. */
static void inject(const struct tool *tool, const char *compiler, struct tool_run *run,
                   struct list *environment) {
  struct order order = {.source = compiler, .variant = "pic"};
  for (size_t i = 0; i < tool->vendored.count; i++)
    list_add_format(&order.programs, "tools/%s/words_for_%s", tool->name, tool->vendored.items[i]);
  list_add_format(&order.programs, "tools/%s/words", tool->name);
  struct description built = tree_build(order);

  struct addition *additions = allocate(order.programs.count, sizeof *additions);
  for (size_t i = 0; i < order.programs.count; i++) {
    additions[i].last = LIST(format("@%s/%s", built.bin, order.programs.items[i]));
    if (i == tool->vendored.count)
      additions[i].when = HAS_BOXROOT_H;
    else if (same(tool->vendored.items[i], "dropin"))
      additions[i].when = HAS_VENDORED_DROPIN;
    else
      additions[i].when = HAS_VENDORED_FILES;
  }
  const char *path = environment_value(environment, "PATH");
  struct injection injection =
      injection_open(scratch_folder("injection"), built.prefix, path ? path : "/usr/bin", true);
  injection_set_runtime(&injection, format("%s/tools/%s", built.bin, tool->name), run->journals,
                        tool->flags);
  if (tool->headers)
    injection_set_headers(&injection, tool->headers);
  injection_add(&injection, additions, order.programs.count);
  run->inputs = injection_inputs(&injection);
  list_extend(environment, &injection.environment);
}

/* Its generators and preprocessors have the tool in them too. If it fails, they may say why. */
static void build(const char *command, struct tool_run *run, const struct list *environment) {
  fprintf(stderr, "Building a copy of the project: %s\n", command);
  struct outcome built = process_run(private_copy_build(&run->copy, command, environment));
  if (!outcome_ok(&built)) {
    run->failure = format("The build failed (%s).", outcome_text(&built));
    return;
  }
  struct list names = names_in(run->journals, JOURNAL_ENDING);
  for (size_t i = 0; i < names.count; i++)
    unlink(format("%s/%s" JOURNAL_ENDING, run->journals, names.items[i]));
}

static int open_input(const char *path) {
  int file = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (file < 0)
    die_errno("--stdin: cannot read %s", path);
  return file;
}

/* After --build, a bare name is that of what it made. */
static struct list command_of(const struct request *request, const struct private_copy *copy) {
  struct list argv = list_of(request->operands.items);
  const char *made = format("%s/%s", copy->folder, argv.items[0]);
  if (request->build && !strchr(argv.items[0], '/') && is_compiled(made))
    argv.items[0] = format("./%s", argv.items[0]);
  return argv;
}

static void run_command(const struct request *request, int input, long long status,
                        struct tool_run *run, const struct list *environment) {
  struct process process =
      private_copy_process(&run->copy, command_of(request, &run->copy), environment);
  process.own_streams = true;
  process.spares_daemons = true;
  dup2(input, STDIN_FILENO);
  struct outcome outcome = oversee(process, run);
  bool is_expected = outcome.end == PROCESS_EXITED && outcome.code == status;
  if (!is_expected && !run->was_interrupted && run->hung_count == 0)
    run->failure = format("The command failed (%s).", outcome_text(&outcome));
}

struct tool_run tool_run(const struct tool *tool, const struct request *request) {
  if (request->operands.count == 0)
    die("usage: rootbench %s [OPTION...] -- COMMAND [ARGUMENT...]", tool->command);
  struct tool_run run = {.timeout = tool->timeout};
  if (request->timeout)
    run.timeout = require_positive("--timeout", "seconds", request->timeout);
  long long status = 0;
  if (request->status)
    status = require_integer(tool->command, "--status", request->status, 0, LARGEST_STATUS);
  int input = open_input(request->input);
  const char *compiler = request->ocaml ? request->ocaml : getenv("OCAML");
  if (!compiler)
    compiler = "";

  environment_set_apart();
  struct list environment = environment_of_user(compiler);
  const char *folder = real_path(".");
  if (!folder)
    die_errno("cannot find the current folder");
  run.copy = private_copy_make(project_root(folder), folder);
  run.journals = scratch_folder("journals");
  inject(tool, compiler, &run, &environment);
  write_file(format("%s/" SUPPRESSIONS_FILE, run.journals), tool->suppressions);
  if (tool->records)
    write_file(format("%s/" RECORDING_REQUEST_FILE, run.journals), "");
  if (request->build)
    build(request->build, &run, &environment);
  if (!run.failure)
    run_command(request, input, status, &run, &environment);
  return run;
}

bool run_is_whole(const struct tool_run *run) { return run_troubles(run).count == 0; }

struct list run_troubles(const struct tool_run *run) {
  struct list troubles = {0};
  if (run->was_interrupted)
    list_add(&troubles, "The command was interrupted.");
  for (const struct hung_process *hung = run->hung; hung < run->hung + run->hung_count; hung++)
    list_add_new(&troubles,
                 format("`%s` was stopped by --timeout, after %g s.", hung->command, run->timeout));
  if (run->failure)
    list_add(&troubles, run->failure);
  return troubles;
}
