#include "driver/plan/plan.h"
#include "project/project.h"

/* What follows the folder in the path, from its '/' on; NULL if the path lies elsewhere. */
static const char *below(const char *path, const char *folder) {
  const char *rest = path ? after(path, folder) : NULL;
  return rest && (!*rest || *rest == '/') ? rest : NULL;
}

/* Dune and cargo look for these above the folder that they start in, and would build there. */
static const char *outer_workspace(const char *folder) {
  static const char *const marks[] = {"dune-workspace", "dune-project", "Cargo.toml"};
  for (char *outer = copy(folder), *end; (end = strrchr(outer, '/'));) {
    *end = '\0';
    for (size_t i = 0; i < COUNT_OF(marks); i++)
      if (folder_has(outer, marks[i]))
        return format("%s/%s", outer, marks[i]);
  }
  return NULL;
}

/* The top of another checkout stands for our subfolder of it. */
static struct other_build in_folder(const struct project *project, const char *folder,
                                    const char *top) {
  const char *subfolder = top ? below(project->folder, top) : NULL;
  bool is_top = subfolder && folder_has(format("%s%s", folder, subfolder), ".");
  const char *ours = is_top ? top : project->folder, *state = revision_state(folder);
  if (same(folder, ours) || same(folder, project->folder))
    die("--against: %s is today's build; HEAD names it without its uncommitted changes", folder);
  return (struct other_build){*state ? format("the folder %s (%s)", basename(folder), state)
                                     : format("the folder %s", basename(folder)),
                              NULL, ours, folder};
}

static void require_own_output(void) {
  static const char *const variables[] = {"DUNE_BUILD_DIR", "DUNE_ROOT", "CARGO_TARGET_DIR"};
  for (size_t i = 0; i < COUNT_OF(variables); i++) {
    const char *value = getenv(variables[i]);
    if (value && *value == '/')
      die("--against: both builds would write to %s; unset %s, or make it relative", value,
          variables[i]);
  }
}

struct other_build other_build_find(const struct project *project) {
  require_own_output();
  const char *name = project->against, *top = revision_top(project->folder);
  const char *commit = top ? revision_commit(project->folder, name) : NULL;
  const char *folder =
      real_path(strchr("/~", *name) ? name : format("%s/%s", project->folder, name));
  bool is_folder = folder && folder_has(folder, ".");
  if (commit && is_folder)
    die("--against: '%s' is both a revision and a folder; write %s~0 or ./%s", name, name, name);
  if (is_folder)
    return in_folder(project, folder, top);
  if (!top)
    die("--against: '%s' is not a folder, and git finds no repository in %s", name,
        project->folder);
  if (!commit)
    die("--against: '%s' is neither a folder nor a commit of this repository. A shallow clone, as "
        "in CI, may need `git fetch` first",
        name);
  const char *digits = format("%.*s", SHORT_COMMIT, commit);
  return (struct other_build){after(commit, name) ? digits : format("%s (%s)", name, digits),
                              commit, top, NULL};
}

/* A path of today's tree in the command would build today's sources a second time. */
static const char *build_command(const char *command, struct other_build other) {
  const char *done = "";
  for (const char *found; (found = strstr(command, other.ours));) {
    const char *end = found + strlen(other.ours);
    bool is_ours = strchr("/\"';:&|)" BLANKS, *end);
    if (is_ours && !suits_make(other.theirs))
      die("--against: the build command names %s; write that as a relative path", other.ours);
    done = format("%s%.*s%s", done, (int)(found - command), command,
                  is_ours ? other.theirs : other.ours);
    command = end;
  }
  return format("%s%s", done, command);
}

/* NULL if the first word of `run` is relative, and so finds it. */
static const char *program_of(const struct project *today, struct other_build other) {
  struct project anywhere = *today;
  anywhere.folder = "/";
  const char *named = project_program(today);
  const char *rest = strstr(named, "/../") ? NULL : below(named, other.ours);
  rest = rest ? rest : below(real_path(named), other.ours);
  if (!same(named, project_program(&anywhere)) && (rest || !other.commit))
    return NULL;
  if (!rest)
    die("--against: %s lies outside %s, so the other build would have no program of its own", named,
        other.ours);
  return format("%s%s", other.theirs, rest);
}

static void link_to_ours(const char *ours, const char *theirs) {
  if (!file_exists(ours) || file_exists(theirs))
    return;
  make_directories(format("%.*s", (int)(basename(theirs) - theirs), theirs));
  if (symlink(ours, theirs) != 0)
    die_errno("cannot write %s", theirs);
}

static struct list temporaries;

static void remove_temporaries(void) {
  for (size_t i = 0; i < temporaries.count; i++)
    remove_tree(temporaries.items[i]);
}

/* Under `work`, unless that lies in a workspace, as it does when CI keeps its cache in the project.
 */
static const char *place_for(const char *work) {
  const char *place = format("%s/other", real_path(work));
  if (!outer_workspace(place))
    return place;
  char *folder = format("%s/rootbench-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  if (!mkdtemp(folder))
    die_errno("cannot make %s", folder);
  list_add(&temporaries, folder);
  atexit(remove_temporaries);
  place = real_path(folder);
  if (outer_workspace(place))
    die("--against: the other build would be taken for a part of %s; set TMPDIR to a folder "
        "outside that",
        outer_workspace(place));
  return place;
}

struct project other_build_project(const struct project *today, struct other_build other,
                                   const char *work) {
  const char *place = other.theirs = other.commit ? place_for(work) : other.theirs;
  const char *outer = outer_workspace(place);
  if (outer && folder_has(place, basename(outer)))
    warning("%s lies under %s, so its build may be taken for a part of that one", place, outer);
  struct project project = *today;
  fprintf(stderr, "The other build is %s\n", other.name);
  project.is_other = true;
  project.against = "";
  project.folder = format("%s%s", other.theirs, below(today->folder, other.ours));
  project.build = build_command(today->build, other);
  project.program = program_of(today, other);
  if (*today->input && !strchr("/$", *today->input))
    project.input = format("%s/%s", bash_unexpanded(today->folder), today->input);
  if (other.commit) {
    revision_check_out(other.ours, other.commit, place);
    if (!folder_has(project.folder, "."))
      die("--against: %s has no folder %s", other.name, below(today->folder, other.ours) + 1);
    /* Without its local switch, opam would quietly take another compiler and other libraries. */
    link_to_ours(format("%s/_opam", other.ours), format("%s/_opam", place));
    link_to_ours(format("%s/_opam", today->folder), format("%s/_opam", project.folder));
  }
  const char *ours = real_path(project_program(today));
  const char *theirs = real_path(project_program(&project));
  if (ours && theirs && same(ours, theirs))
    die("--against: both builds would make the one file %s", ours);
  return project;
}

static bool differ(const char *a, const char *b) {
  struct outcome compared = process_run((struct process){.argv = LIST("cmp", "-s", a, b)});
  return compared.end == PROCESS_EXITED && compared.code == 1;
}

void other_build_share_inputs(const struct project *today, const struct project *other,
                              struct other_build build, const struct run_case *c) {
  struct list words = project_words(today, c->settings, c->setting_count);
  for (size_t i = 2; i < words.count; i++) {
    const char *word = words.items[i];
    const char *path = *word == '-' && strchr(word, '=') ? strchr(word, '=') + 1 : word;
    const char *ours = format("%s/%s", today->folder, path);
    const char *theirs = format("%s/%s", other->folder, path);
    if (*path == '/' || !below(real_path(ours), build.ours))
      continue;
    if (build.commit)
      link_to_ours(ours, theirs);
    if (differ(ours, theirs))
      warning("each build reads its own %s, and the two differ; an absolute path gives both the "
              "same file",
              path);
  }
}
