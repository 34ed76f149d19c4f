#include "driver/build/relink.h"

#include "driver/base/digest.h"
#include "driver/base/files.h"
#include "driver/base/home.h"
#include "driver/base/text.h"
#include "driver/build/tree.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define TOOLS "project.tools"

/* One for each program that this driver has locked. */
static struct list homes;

static void remove_homes(void) {
  for (size_t i = 0; i < homes.count; i++)
    remove_tree(homes.items[i]);
}

static void take_home(const char *home, const char *program) {
  if (list_has(&homes, home))
    return;
  make_directories(home);
  int lock = open(format("%s.lock", home), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (lock < 0)
    die_errno("cannot write %s.lock", home);
  if (flock(lock, LOCK_EX | LOCK_NB) != 0)
    die("another rootbench is working on %s", program);
  remove_tree(home);
  if (homes.count == 0)
    atexit(remove_homes);
  list_add(&homes, home);
}

/* With the site's compiler on PATH, but none of the variables that brought it or us here. */
static struct outcome run_in_project(const struct site *site, struct list command) {
  struct list argv = LIST(format("%s/scripts/with-ocaml", home_directory()), "env", "-uOCAML");
  list_extend(&argv, &command);
  return process_run((struct process){
      .argv = argv,
      .environment = LIST(format("OCAML=%s", site->source), "MAKEFLAGS", "MFLAGS", "MAKELEVEL"),
      .directory = site->project.folder,
      .show_output = true});
}

static void copy_folder(struct site *site) {
  const char *folder = format("%s/copy", site->work);
  struct outcome copied = process_run((struct process){
      .argv = LIST("cp", "-RL", "--no-preserve=ownership", site->project.folder, folder)});
  if (!outcome_ok(&copied))
    die("cannot copy %s: %s", site->project.folder, outcome_text(&copied));
  site->project.folder = folder;
}

/* It is about to be moved, so it must not be one of the system's commands. */
static const char *built_program(const struct project *project) {
  const char *named = project_program(project), *program = real_path(named);
  if (!program || access(program, X_OK) != 0 || folder_has(program, "."))
    die("the %sbuild made no executable %s. Name the file that it links, such as "
        "_build/default/main.exe, and not a command that runs it",
        project->is_other ? "other " : "", named);
  struct list commands = list_split(getenv("PATH") ? getenv("PATH") : "", ":");
  for (size_t i = 0; !after(program, format("%s/", project->folder)) && i < commands.count; i++) {
    const char *command = real_path(format("%s/%s", commands.items[i], basename(named)));
    if (command && same(command, program))
      die("%s is an installed command. Name the file that the build links", named);
  }
  return program;
}

struct site *site_open(const struct project *project, const char *source) {
  static int opened;
  if (*project->needs)
    tree_need(project->needs);
  struct description tree = tree_build((struct order){.source = source});
  const char *program = project_program(project);
  const char *home = format("%s/projects/%016" PRIx64, tree.build_dir, text_digest(program));
  take_home(home, program);
  struct site *site = NEW(struct site);
  *site = (struct site){.project = *project,
                        .source = source,
                        .library = tree.prefix,
                        .work = format("%s/%d", home, ++opened),
                        .aside = format("%s.aside", home)};
  make_directories(site->work);
  if (project->copy)
    copy_folder(site);
  fprintf(stderr, "Building %s: %s\n", basename(program), project->build);
  struct outcome built = run_in_project(site, LIST("bash", "-c", project->build));
  if (!outcome_ok(&built))
    die("the %sbuild failed (%s); nothing was measured", project->is_other ? "other " : "",
        outcome_text(&built));
  site->program = built_program(&site->project);
  const char *tools = site_tools(site, LIST("spy.so", "launch"), "");
  site->spy = format("%s/spy.so", tools);
  site->launch = format("%s/launch", tools);
  return site;
}

const char *site_tools(const struct site *site, struct list names, const char *params) {
  struct order order = {.source = site->source, .variant = PROJECT_VARIANT, .params = params};
  for (size_t i = 0; i < names.count; i++)
    list_add_format(&order.programs, TOOLS "/%s", names.items[i]);
  return format("%s/" TOOLS, tree_build(order).bin);
}

const char *site_tool(const struct site *site, const char *name) {
  return format("%s/%s", site_tools(site, LIST(name), ""), name);
}

static void write_words(const char *folder, const char *name, const struct list *words) {
  write_file(format("%s/%s", folder, name), list_join(words, "\n"));
}

void site_link(const struct site *site, const struct relink *links, size_t count) {
  remove_tree(format("%s/links", site->work));
  remove_tree(format("%s/recompile", site->work));
  for (size_t i = 0; i < count; i++) {
    const char *folder = format("%s/links/%zu", site->work, i);
    make_directories(folder);
    write_file(format("%s/output", folder), links[i].output);
    write_words(folder, "first", &links[i].first);
    write_words(folder, "last", &links[i].last);
    if (links[i].replaces_inlined)
      write_file(format("%s/replaces_inlined", folder), "");
  }
  struct outcome linked = run_in_project(
      site, LIST(format("%s/harness/project/relink", home_directory()), site->project.build,
                 site->program, site->work, site->aside, site->spy));
  if (!outcome_ok(&linked))
    die("could not link %s again; nothing was measured", basename(site->program));
}

struct process site_invocation(const struct site *site, const char *executable,
                               const struct pair *settings, size_t count) {
  struct list words = project_words(&site->project, settings, count);
  struct list argv = LIST(site->launch, words.items[0],
                          same(site->project.check, "status") ? "/dev/null" : "-", executable);
  for (size_t i = 1; i < words.count; i++)
    list_add(&argv, words.items[i]);
  return (struct process){.argv = argv, .directory = site->project.folder};
}
