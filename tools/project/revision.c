#include "project/project.h"

enum { LARGEST_SHALLOW_LIST = 1 << 26 };

/* Git then starts no hook or daemon, and neither refreshes an index nor splits one. */
#define HANDS_OFF                                                                                  \
  "--no-optional-locks", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c",     \
      "core.splitIndex=false"

/* With a `repository`, the folder stands in for its working tree, and has the index. */
struct git {
  const char *folder, *repository;
};

static struct git in(const char *folder) { return (struct git){folder, NULL}; }

static struct outcome git_run(struct git git, struct list arguments) {
  struct process process = {.argv = LIST("git", "-C", git.folder, HANDS_OFF),
                            .environment = LIST(GIT_HOOK_VARIABLES)};
  if (git.repository) {
    list_add_format(&process.environment, "GIT_DIR=%s", git.repository);
    list_add_format(&process.environment, "GIT_WORK_TREE=%s", git.folder);
    list_add_format(&process.environment, "GIT_INDEX_FILE=%s/.git/index", git.folder);
  }
  list_extend(&process.argv, &arguments);
  struct outcome outcome = process_run(process);
  if (outcome.output_size > 0 && outcome.output[outcome.output_size - 1] == '\n')
    outcome.output[--outcome.output_size] = '\0';
  return outcome;
}

/* What git prints, or NULL if it fails. */
static const char *answer(struct git git, struct list arguments) {
  struct outcome outcome = git_run(git, arguments);
  return outcome_ok(&outcome) ? outcome.output : NULL;
}

static struct outcome require(struct git git, struct list arguments) {
  struct outcome outcome = git_run(git, arguments);
  if (!outcome_ok(&outcome))
    die("`git %s` failed: %s", list_join(&arguments, " "), outcome_text(&outcome));
  return outcome;
}

const char *revision_top(const char *folder) {
  const char *top = answer(in(folder), LIST("rev-parse", "--show-toplevel"));
  return top ? real_path(top) : NULL;
}

const char *revision_refusal(const char *folder) {
  struct outcome outcome = git_run(in(folder), LIST("rev-parse", "--show-toplevel"));
  return trim(outcome.errors);
}

/* In two steps, since the suffix would become part of a name such as :/text. */
static const char *commit_of(struct git git, const char *name) {
  const char *object = answer(git, LIST("rev-parse", "--verify", "--end-of-options", name));
  if (!object || !made_of(object, DIGITS "abcdef"))
    return NULL;
  return answer(git, LIST("rev-parse", "--verify", format("%s^{commit}", object)));
}

const char *revision_commit(const char *folder, const char *name) {
  return commit_of(in(folder), name);
}

const char *revision_state(const char *folder) {
  if (!answer(in(folder), LIST("rev-parse", "--verify", "HEAD:./")))
    return "";
  const char *changes = answer(in(folder), LIST("status", "--porcelain", "--untracked-files=no"));
  return format("%.*s%s", SHORT_COMMIT, revision_commit(folder, "HEAD"),
                changes && !*changes ? "" : " with uncommitted changes");
}

static const char *path_in(struct git git, const char *name) {
  return require(git, LIST("rev-parse", "--git-path", name)).output;
}

/* For builds that ask git for their version, the checkout has a repository of its own, which
   borrows the objects. `git clone --shared` would not borrow those of a shallow or partial clone.
 */
static void borrow_history(struct git from, const char *commit) {
  const char *to = from.folder, *shallow = path_in(from, "shallow");
  const char *hash = require(from, LIST("rev-parse", "--show-object-format")).output;
  const char *tags =
      require(from, LIST("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")).output;
  require(in(to), LIST("init", "--template=", "--object-format", hash));
  write_file(format("%s/.git/objects/info/alternates", to), path_in(from, "objects"));
  write_file(format("%s/.git/packed-refs", to), format("%s%s", tags, *tags ? "\n" : ""));
  if (file_exists(shallow))
    write_file(format("%s/.git/shallow", to), read_file(shallow, LARGEST_SHALLOW_LIST, NULL));
  require(in(to), LIST("update-ref", "--no-deref", "HEAD", commit));
}

static const char *repository_of(const char *tree) {
  return require(in(tree), LIST("rev-parse", "--absolute-git-dir")).output;
}

/* Git keeps a submodule's repository even once it has been moved or removed. NULL if there is none.
 */
static const char *submodule_repository(struct git outer, const char *path, const char *tree) {
  if (folder_has(tree, ".git"))
    return repository_of(tree);
  const char *key = answer(outer, LIST("config", "--file=.gitmodules", "--name-only",
                                       "--fixed-value", "--get-regexp", "[.]path$", path));
  const char *name = key ? after(key, "submodule.") : NULL;
  if (!name)
    return NULL;
  int length = (int)(strlen(name) - strlen(".path"));
  const char *kept = path_in(outer, format("modules/%.*s", length, name));
  return folder_has(kept, "HEAD") ? kept : NULL;
}

/* The user's repository writes the files, since it has the filters, such as that of LFS. */
static void check_out(const char *tree, struct git git, const char *commit) {
  make_directories(git.folder);
  if (!commit_of(git, commit))
    die("the submodule %s lacks the commit %s; `git fetch` in it may bring that", tree, commit);
  borrow_history(git, commit);
  require(git, LIST("-c", "core.sparseCheckout=false", "read-tree", "--reset", "-u",
                    "--no-recurse-submodules", commit));
  struct outcome listed = require(git, LIST("ls-tree", "-r", "-d", "-z", commit));
  struct list folders = list_of_nul_ended(listed.output, listed.output_size);
  for (size_t i = 0; i < folders.count; i++) {
    const char *link = after(folders.items[i], "160000 commit ");
    if (!link)
      continue;
    const char *path = strchr(link, '\t') + 1, *its_tree = format("%s/%s", tree, path);
    struct git inner = {format("%s/%s", git.folder, path),
                        submodule_repository(git, path, its_tree)};
    if (inner.repository)
      check_out(its_tree, inner, format("%.*s", (int)(path - 1 - link), link));
    else
      warning("the submodule %s was never fetched, so the other build goes without it", path);
  }
}

void revision_check_out(const char *top, const char *commit, const char *to) {
  check_out(top, (struct git){to, repository_of(top)}, commit);
}

void revision_lend_history(const char *top, const char *copy) {
  const char *commit = revision_commit(top, "HEAD");
  if (!commit)
    return;
  borrow_history((struct git){copy, repository_of(top)}, commit);
  answer(in(copy), LIST("read-tree", commit)); /* a partial clone may lack some trees */
}
