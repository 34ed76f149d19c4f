/* Runs a project's build under the spy, until that has seen the link which makes the program. */
#include "driver/build/replay.h"

#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>

/* While the build makes a file again, the old one has a second name, its spare. So no byte is ever
   copied, and it gets its name back in one step, whatever the state of the disk or the driver. */
struct watch {
  struct child build;
  const struct site *site;
  struct list files, identities, spares;
};

struct process build_process(const struct site *site, const char *variable) {
  return (struct process){
      .argv = LIST(format("%s/scripts/with-ocaml", home_directory()), "env", "-uOCAML",
                   variable ? variable : "--", "bash", "-c", site->project.build),
      .environment = LIST(format("OCAML=%s", site->source), "MAKEFLAGS", "MFLAGS", "MAKELEVEL"),
      .directory = site->project.folder,
      .show_output = !variable};
}

/* Our own folder will not do for a file's only name, since the next run empties it. */
static const char *make_spare(const struct watch *watch, size_t index) {
  const char *file = watch->files.items[index];
  const char *folders[] = {watch->site->work, watch->site->project.folder, dirname(copy(file))};
  for (size_t i = watch->site->ignores_hiding; i < COUNT_OF(folders); i++) {
    const char *spare = format("%s/.rootbench-spare-%d-%zu", folders[i], getpid(), index);
    if (link(file, spare) == 0)
      return spare;
  }
  return "";
}

/* What a build has left that failed or was stopped may be half a file. So may a spare that has
   changed, since cp writes into the old file. */
static void put_back(void *state) {
  const struct watch *watch = state;
  bool built = watch->build.ended && outcome_ok(&watch->build.outcome);
  for (size_t i = 0; i < watch->spares.count; i++) {
    const char *file = watch->files.items[i], *spare = watch->spares.items[i];
    bool is_whole =
        watch->site->ignores_hiding || same(file_identity(spare), watch->identities.items[i]);
    if (!is_whole || (built && file_exists(file)) || rename(spare, file) == 0)
      unlink(spare);
  }
}

static void build_with_spares(void *state) {
  struct watch *watch = state;
  supervisor_finally(put_back, watch);
  for (size_t i = 0; i < watch->files.count; i++) {
    list_add(&watch->spares, make_spare(watch, i));
    if (watch->site->ignores_hiding && *watch->spares.items[i])
      unlink(watch->files.items[i]);
  }
  child_start(&watch->build);
  child_wait(&watch->build, INFINITY);
}

struct outcome watch_build(const struct site *site, struct list files) {
  const char *spy = format("%s/spy", site->work), *others = getenv("LD_PRELOAD");
  struct watch watch = {.site = site, .files = LIST(site->program)};
  for (size_t i = 0; i < files.count; i++)
    list_add_new(&watch.files, files.items[i]);
  remove_tree(format("%s/hidden", spy));
  for (const char **name = LIST("hidden", "seen", "commands", "kept").items; *name; name++)
    make_directories(format("%s/%s", spy, *name));
  for (size_t i = 0; i < watch.files.count; i++) {
    list_add(&watch.identities, file_identity(watch.files.items[i]));
    write_file(format("%s/hidden/%s", spy, watch.identities.items[i]), "");
  }
  if (!folder_has(spy, "spy.so") && symlink(site->spy, format("%s/spy.so", spy)) != 0)
    die_errno("cannot write in %s", spy);
  struct process process = build_process(
      site, format("LD_PRELOAD=%s%s%s/spy.so", others ? others : "", others ? ":" : "", spy));
  /* Its output may be of any size. */
  struct list logged = LIST("sh", "-c", "exec \"$@\" >\"$0\" 2>&1", format("%s/log", spy));
  list_extend(&logged, &process.argv);
  process.argv = logged;
  watch.build = child_prepare(process);
  supervise(build_with_spares, &watch, sizeof watch, &process);
  return child_outcome(&watch.build);
}

struct list files_seen(const struct site *site) {
  struct list names = names_in(format("%s/spy/seen", site->work), ""), files = {0};
  for (size_t i = 0; i < names.count; i++) {
    const char *file = real_path(format("%s/spy/seen/%s", site->work, names.items[i]));
    if (file)
      list_add_new(&files, file);
  }
  return files;
}

/* A digest of an executable's code, and perhaps its data, which stripping does not change. 0 for
   another kind of file. */
static unsigned long long image_of(const struct site *site, const char *file, bool with_data) {
  const char *image = format("%s/image", site->work);
  struct outcome copied =
      process_run((struct process){.argv = LIST("objcopy", "-Obinary", file, image, "-j.text",
                                                with_data ? "-j.rodata" : NULL, "-j.data")});
  return outcome_ok(&copied) ? file_digest(image) : 0;
}

/* A link is the program's if doing it again gives the program, whose path the build may have given
   to it later. The data of one that wrote to that path may differ, as by __TIME__. */
static bool find_link(struct site *site, const char **fault) {
  struct command *commands = commands_recorded(site);
  unsigned long long program = image_of(site, site->program, true);
  if (program == 0)
    die("cannot copy the code of %s into %s; is that disk full?", site->program, site->work);
  struct relink again = {.output = site->unstripped};
  for (int by_path = 1; by_path >= 0; by_path--)
    for (site->link = commands; site->link->compiler; site->link++) {
      const char *output = site->link->output;
      output = output ? output : format("%s/a.out", site->link->folder);
      if (!site->link->links || same(output, site->program) != by_path)
        continue;
      struct outcome linked = process_run(command_again(site, site->link, again));
      if (outcome_ok(&linked) &&
          (image_of(site, again.output, true) == program ||
           (by_path && image_of(site, again.output, false) == image_of(site, output, false))))
        return true;
      if (by_path)
        *fault =
            outcome_ok(&linked)
                ? "the build changes or replaces it after the link. Name what the linker writes"
                : format("its link fails when it is repeated (%s)", outcome_text(&linked));
    }
  return false;
}

/* cargo and dune make copies, and a build may strip one. */
static struct list copies_of_program(const struct site *site) {
  struct list seen = files_seen(site), copies = {0};
  unsigned long long program = image_of(site, site->program, true);
  for (size_t i = 0; i < seen.count; i++)
    if (!same(seen.items[i], site->program) && !matches("*.o", seen.items[i]) &&
        image_of(site, seen.items[i], true) == program)
      list_add(&copies, seen.items[i]);
  return copies;
}

/* A second dune hands its work to the one that has the lock, which the spy is not in. */
static void require_no_watcher(const char *path) {
  for (char *folder = copy(path); !same(folder, "/");) {
    int lock = open(format("%s/_build/.lock", folder = dirname(folder)), O_RDONLY | O_CLOEXEC);
    if (lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0)
      die("another dune, such as `dune build -w`, does the builds in %s, so rootbench cannot see "
          "the link. Stop it first",
          folder);
    close(lock);
  }
}

void watch_link(struct site *site) {
  const char *fault = "the build did not link it with gcc or clang, even when it was missing. Name "
                      "the executable that it links, or start the command with a clean";
  struct outcome read = process_run((struct process){.argv = LIST("readelf", "-h", site->program)});
  if (!outcome_ok(&read))
    die("%s is a script or bytecode. Name the native executable that the build links",
        site->program);
  enum { HIDING_PROGRAM, HIDING_COPIES, REMOVING };
  struct list copies = {0};
  for (int step = HIDING_PROGRAM; step <= REMOVING; step++) {
    if (step == HIDING_COPIES && (copies = copies_of_program(site)).count == 0)
      continue;
    site->ignores_hiding = step == REMOVING;
    struct outcome built = watch_build(site, copies);
    if (!outcome_ok(&built)) {
      process_run((struct process){.argv = LIST("tail", format("%s/spy/log", site->work)),
                                   .show_output = true});
      die("the build failed (%s) when it was run again to make %s anew, with a library in "
          "LD_PRELOAD to record the link; nothing was measured",
          outcome_text(&built), site->program);
    }
    if (find_link(site, &fault))
      return;
    require_no_watcher(site->program);
  }
  die("cannot link %s again: %s", site->program, fault);
}
