/* `rootbench try`: writes the user's program down as a workload, and runs that. */
#include "driver/commands/commands.h"

#include "project/project.h"
#include "try/try.h"

#include <inttypes.h>
#include <sys/ioctl.h>

enum { LONGEST_STEM = 30, LAYOUTS = 6, PROBE_ROUNDS = 3 };

/* The fewest with which the interval of a verdict does not rest on the worst round. */
enum { ROUNDS_AGAINST = 9, USUAL_BUDGET = 600 };

static int in_a_name(int c) { return strchr(LETTERS DIGITS "_", c) ? c : '_'; }

static const char *name_of(const char *program, const struct catalogue *catalogue) {
  const char *file = basename(program);
  int length = (int)MIN(strcspn(file, "."), LONGEST_STEM);
  const char *name = recased(format("%.*s", length, file), in_a_name);
  struct list reserved = LIST("", RESERVED_NAMES);
  bool is_taken = list_has(&reserved, name) || list_has(&catalogue->workloads, name);
  return is_taken ? format("my_%s", name) : name;
}

static void write_manifest(const struct manifest *manifest, const char *folder, const char *keys) {
  make_directories(folder);
  write_file(format("%s/workload.ini", folder),
             format("[workload]\nabout = %s\n\n%s", manifest->run,
                    manifest_text(manifest, real_path(folder))));
  write_file(format("%s/cases.ini", folder),
             format("; To sweep a setting, write $size in workload.ini's `run`, and here "
                    "size = 10, 100\n[default]\n%s",
                    keys));
}

static void keep_manifest(const struct manifest *manifest, const char *folder) {
  if (folder_has(folder, "workload.ini") || folder_has(folder, "cases.ini"))
    die("--keep: %s has a workload already; choose another folder", folder);
  struct list parts = list_split(absolute_path(folder), "/");
  require_workload_name("--keep", parts.count ? parts.items[parts.count - 1] : "");
  write_manifest(manifest, folder, format("probe_rounds = %d\n", PROBE_ROUNDS));
  struct list again = LIST("rootbench", "run", "--workload", real_path(folder));
  fprintf(stderr, "Kept as a workload: %s\n", shell_line(&again));
}

static const char *title_of(const struct request *given, const struct experiment *usual) {
  if (given->against)
    return "in two builds";
  return usual->compiler_count > 1 ? "on several compilers" : "with other roots";
}

/* The keys of [experiment]. Unless it is given a number of rounds, a comparison of two builds goes
   on until it has a verdict. */
static const char *experiment_keys(const struct request *given, const struct plan *usual) {
  const char *keys = format("profile = default\nmetric = %s\n", pass_names[usual->metric]);
  if (!given->against || given->rounds || usual->metric != PASS_TIME)
    return format("%srounds = %lld\nlayouts = %lld\n", keys, usual->rounds,
                  MIN(usual->rounds, LAYOUTS));
  double budget = USUAL_BUDGET;
  if (given->budget)
    budget = require_positive("--budget", "seconds", given->budget);
  return format("%srounds = %d\nlayouts = %d\nmost_rounds = %d\nmost_seconds = %.15g\n", keys,
                ROUNDS_AGAINST, LAYOUTS, MAX_ROUNDS, budget);
}

static void warn_of_piped_input(void) {
  int waiting = 0;
  if (!isatty(STDIN_FILENO) && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0)
    warning("the program runs many times, so it gets no input from a pipe; use --stdin FILE");
}

int try_command(const struct request *given) {
  environment_set_apart();
  const struct manifest *manifest = manifest_of_request(given);
  if (given->against)
    other_build_find(manifest); /* for its refusals, before anything is written */
  struct experiment usual = experiment_read(given);
  struct description tree = *toolchains_find(&usual).descriptions;
  if (!*manifest->input)
    warn_of_piped_input();
  if (given->keep)
    keep_manifest(manifest, given->keep);

  const char *name = name_of(given->operands.items[0], &tree.catalogue);
  const char *experiment = format("[experiment]\ntitle = %s %s\n%s", name, title_of(given, &usual),
                                  experiment_keys(given, &usual.plan));
  const char *keys = format("probe_rounds = %lld\n%s", MIN(usual.plan.rounds, PROBE_ROUNDS),
                            usual.compiler_count > 1 ? "strategies = " AS_BUILT "\n" : "");
  /* These files outlive the command, for `run --resume`. */
  uint64_t identity = text_digest(format("%s%s%s", experiment, keys, manifest_text(manifest, "/")));
  const char *folder = format("%s/tried/%016" PRIx64, tree.build_dir, identity);
  struct request request = *given;
  request.program = given->operands;
  request.input = request_input(given);
  request.operands = (struct list){0};
  request.workload = format("%s/%s", folder, name);
  request.experiment = format("%s/try-%s.ini", folder, name);
  write_manifest(manifest, request.workload, keys);
  write_file(request.experiment, experiment);
  return run_command(&request);
}
