#include "try/side.h"

/* The top of another checkout stands for the top of ours, and any other folder for our folder. */
static struct other_build in_folder(const struct manifest *manifest, const char *folder) {
  const char *ours = project_root(manifest->folder), *theirs = folder;
  const char *subfolder = path_below(manifest->folder, ours), *its_root = project_root(folder);
  if (!folder_has(folder, format(".%s", subfolder))) {
    bool is_alike = !same(its_root, ours) && same(path_below(folder, its_root), subfolder);
    if (is_alike)
      theirs = its_root;
    else
      ours = manifest->folder;
  }
  if (same(theirs, ours))
    die("--against: %s is today's build; HEAD names it without its uncommitted changes", folder);
  const char *name = format("the folder %s", basename(folder)), *state = revision_state(folder);
  if (*state)
    name = format("%s (%s)", name, state);
  return (struct other_build){name, NULL, ours, theirs};
}

struct other_build other_build_find(const struct manifest *manifest) {
  const char *name = manifest->against, *top = revision_top(manifest->folder);
  const char *commit = top ? revision_commit(manifest->folder, name) : NULL;
  const char *folder =
      real_path(strchr("/~", *name) ? name : format("%s/%s", manifest->folder, name));
  bool is_folder = folder && folder_has(folder, ".");
  if (commit && is_folder)
    die("--against: '%s' is both a revision and a folder; write %s~0 or ./%s", name, name, name);
  if (is_folder)
    return in_folder(manifest, folder);
  if (!top)
    die("--against: '%s' is not a folder, and git says:\n%s", name,
        revision_refusal(manifest->folder));
  if (!commit)
    die("--against: '%s' is neither a folder nor a commit of this repository. A shallow clone, as "
        "in CI, may need `git fetch` first",
        name);
  const char *digits = format("%.*s", SHORT_COMMIT, commit);
  return (struct other_build){after(commit, name) ? digits : format("%s (%s)", name, digits),
                              commit, top, NULL};
}

struct private_copy other_build_copy(const struct manifest *manifest, struct other_build other) {
  fprintf(stderr, "The other build is %s\n", other.name);
  if (other.commit)
    return private_copy_of_commit(other.ours, manifest->folder, other.commit);
  struct private_copy copy = private_copy_make(
      other.theirs, format("%s%s", other.theirs, path_below(manifest->folder, other.ours)));
  copy.original = other.ours; /* it is today's paths that the commands and variables have */
  return copy;
}

static bool differ(const char *a, const char *b) {
  struct outcome compared = process_run((struct process){.argv = LIST("cmp", "-s", a, b)});
  return compared.end == PROCESS_EXITED && compared.code == 1;
}

static const char *saved_folder(const struct side *side) {
  return paths_moved(side->copy.folder, side->copy.root, side->saved);
}

void other_build_share_inputs(const struct side *today, const struct side *other,
                              struct command_line line) {
  for (size_t i = 1; i < line.words.count; i++) {
    const char *path = line.words.items[i];
    if (*path == '-' && strchr(path, '='))
      path = strchr(path, '=') + 1;
    const char *ours = format("%s/%s", saved_folder(today), path);
    const char *theirs = format("%s/%s", saved_folder(other), path);
    if (path_below(path, today->copy.root)) {
      ours = paths_moved(path, today->copy.root, today->saved);
      theirs = paths_moved(path, today->copy.root, other->saved);
    }
    if (!path_below(real_path(ours), today->saved) || is_compiled(ours))
      continue;
    if (!file_exists(theirs)) {
      make_directories(path_parent(theirs));
      mirror(ours, theirs);
    } else if (differ(ours, theirs)) {
      warning("each build reads its own %s, and the two differ; a file outside the project is the "
              "same for both",
              basename(path));
    }
  }
}
