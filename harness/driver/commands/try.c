/* `rootbench try`: writes the user's program down as a workload, and runs that. */
#include "driver/commands/commands.h"

#include <inttypes.h>

enum { LONGEST_STEM = 30, LAYOUTS = 6, PROBE_ROUNDS = 3 };

/* The fewest with which the interval of a verdict does not rest on the worst round. */
enum { ROUNDS_AGAINST = 9 };

static int in_a_name(int c) { return strchr(LETTERS DIGITS "_", c) ? c : '_'; }

static const char *name_of(const struct project *project, const struct catalogue *catalogue) {
  const char *file = basename(project_program(project));
  int length = (int)MIN(strcspn(file, "."), LONGEST_STEM);
  const char *name = recased(format("%.*s", length, file), in_a_name);
  struct list reserved = LIST("", RESERVED_NAMES);
  return list_has(&reserved, name) || list_has(&catalogue->workloads, name) ? format("my_%s", name)
                                                                            : name;
}

static void write_manifest(const struct project *project, const char *folder, int probe_rounds) {
  make_directories(folder);
  write_file(format("%s/workload.ini", folder), format("[workload]\nabout = %s\n\n%s", project->run,
                                                       project_text(project, real_path(folder))));
  write_file(format("%s/cases.ini", folder),
             format("; To sweep a setting, write $size in workload.ini's `run`, and here "
                    "size = 10, 100\n[default]\nprobe_rounds = %d\n",
                    probe_rounds));
}

static void keep_manifest(const struct project *project, const char *folder) {
  if (folder_has(folder, "workload.ini") || folder_has(folder, "cases.ini"))
    die("--keep: %s has a workload already; choose another folder", folder);
  struct list parts = list_split(absolute_path(folder), "/");
  require_workload_name("--keep", parts.count ? parts.items[parts.count - 1] : "");
  write_manifest(project, folder, PROBE_ROUNDS);
  struct list again = LIST("rootbench", "run", "--workload", real_path(folder));
  fprintf(stderr, "Kept as a workload: %s\n", shell_line(&again));
}

int try_command(const struct request *given) {
  const struct project *project = project_of_request(given, "try");
  if (given->against)
    other_build_find(project); /* for its refusals, before anything is written */
  struct experiment usual = experiment_read(given);
  struct description tree = *toolchains_find(&usual).descriptions;
  const char *name = name_of(project, &tree.catalogue);
  bool is_verdict = given->against && !given->rounds && usual.plan.metric == PASS_TIME;
  int rounds = is_verdict ? ROUNDS_AGAINST : (int)usual.plan.rounds;
  if (given->keep)
    keep_manifest(project, given->keep);

  /* These files outlive the command, for `run --resume`. */
  uint64_t identity =
      text_digest(format("%d %d %s", usual.plan.metric, rounds, project_text(project, "/")));
  const char *folder = format("%s/tried/%016" PRIx64, tree.build_dir, identity);
  struct request request = *given;
  request.program = given->operands;
  request.input = project_input(given);
  request.operands = (struct list){0};
  request.workload = format("%s/%s", folder, name);
  request.experiment = format("%s/try-%s.ini", folder, name);
  write_manifest(project, request.workload, MIN(rounds, PROBE_ROUNDS));
  write_file(request.experiment,
             format("[experiment]\ntitle = %s %s\nprofile = default\nmetric = %s\nrounds = "
                    "%d\nlayouts = %d\n",
                    name, given->against ? "in two builds" : "with other roots",
                    pass_names[usual.plan.metric], rounds, MIN(rounds, LAYOUTS)));
  return run_command(&request);
}
