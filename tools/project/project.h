/* Keeps a user's project out of harm's way. Their commands run in a private copy of it, with their
   own environment, and the original is only read. */
#ifndef TOOLS_PROJECT_PROJECT_H
#define TOOLS_PROJECT_PROJECT_H

#include "driver/base/base.h"

#include <sys/stat.h>

/* ---- scratch.c ---- */

/* A new, empty folder that only this user can read. With a plain name, its path needs no quoting,
   and is as long as that of any other with the same name. It is removed when the driver ends, even
   by SIGKILL. */
const char *scratch_folder(const char *name);
#define SCRATCH_PREFIX "rootbench-scratch-"

/* Like rm -rf, but read-only folders do not stop it. Returns whether the path is gone. */
bool scratch_remove(const char *path);

/* ---- environment.c: the user's variables, which we keep in memory alone ---- */

/* Takes out of our own environment the variables that are meant for the user's build, but that ours
   would obey. A command that works on a project calls it before it starts anything. */
void environment_set_apart(void);

/* Under `make bench`, keeps the variables of our own Make from the user's commands. */
void environment_leave_make(void);

/* All the user's variables, as NAME=value, with a compiler first on PATH. That is a version or a
   prefix, as for scripts/with-ocaml, or "" for the one that is there. */
struct list environment_of_user(const char *compiler);

/* NULL if it is not set. Of two values for a name, the later counts. */
const char *environment_value(const struct list *environment, const char *name);

/* ---- revision.c: what git knows of a project. It never writes to a repository, or fetches. ----
 */

/* The top of the working tree that holds the folder. If that is NULL, the second has git's reason.
 */
const char *revision_top(const char *folder);
const char *revision_refusal(const char *folder);

/* The commit that a name such as main or HEAD~2 stands for, or NULL. */
const char *revision_commit(const char *folder, const char *name);

/* "1a2b3c4", "1a2b3c4 with uncommitted changes", or "" if git does not track the folder. */
const char *revision_state(const char *folder);

/* Makes the new folder `to` a checkout of that commit of `top`, with its submodules. */
void revision_check_out(const char *top, const char *commit, const char *to);

/* Gives a copy of the working tree `top` a repository of its own, if git can read the original's.
 */
void revision_lend_history(const char *top, const char *copy);

enum { SHORT_COMMIT = 7 };

/* A hook that calls us has these set, and they would turn each command on the user's repository. */
#define GIT_HOOK_VARIABLES                                                                         \
  "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"

/* ---- private_copy.c ----
   A copy has the project's files, and these differences:

   - What dune and cargo have built is left out. Other compiled files get a date in 1980, so that
     Make builds them again.
   - Installed packages, such as _opam, are reached through a link, and git's objects are borrowed.
   - A link that leaves the project is replaced by what it leads to, unless that is the system's.
   - What its files name by a path that starts with ../ is copied too, into the same place.
   - The project's absolute path becomes the copy's, in links and in text files. */

enum { LARGEST_PROJECT_MEGABYTES = 4000, MOST_PROJECT_FILES = 200000 };

struct private_copy {
  const char *original; /* the project's root, without links */
  const char *root;     /* what stands for that */
  const char *folder;   /* what stands for the folder in which the user works */
};

/* Copies `root`, which holds `folder`. Dies past the limits, before it has copied anything. */
struct private_copy private_copy_make(const char *root, const char *folder);

/* The same for a commit of the repository whose top is `root`. */
struct private_copy private_copy_of_commit(const char *root, const char *folder,
                                           const char *commit);

/* Copies what the command names by ../ outside the project, as for its files. */
void private_copy_add_neighbours(const struct private_copy *, const char *command);

/* Whether the file is an executable, an object, an archive, or what OCaml's compilers write. */
bool is_compiled(const char *path);

/* ---- commands.c ---- */

/* How to run the user's command in the copy. Paths into the project, in its words and in the
   variables, lead into the copy, and the caches that builds share are turned off. To set a variable
   of your own, add NAME=value to the process's environment. */
struct process private_copy_process(const struct private_copy *, struct list argv,
                                    const struct list *environment);

/* The same for a build command, which is for bash. It prints to our stderr, and a daemon that it
   starts may stay. */
struct process private_copy_build(const struct private_copy *, const char *command,
                                  const struct list *environment);

/* ---- paths.c ---- */

/* What follows the folder in the path, from its '/' on; NULL if the path lies elsewhere. */
const char *path_below(const char *path, const char *folder);

/* The text, with `to` wherever it names the folder `from` or starts a path below it. */
const char *paths_moved(const char *text, const char *from, const char *to);

/* Of an absolute path; "/" is its own. */
const char *path_parent(const char *path);

/* The highest folder from this one up to, but without, `limit` that dune or cargo would take for
   the top of a workspace; or NULL. */
const char *outermost_workspace(const char *folder, const char *limit);

/* The top of the repository, or of the dune or cargo workspace, that holds the folder; or else the
   folder itself. */
const char *project_root(const char *folder);

/* ---- outputs.c: the folders that we do write in a user's project ---- */

/* Dies if the folder has any file. */
void require_empty(const char *folder);

/* Makes the folder, and has git ignore all that is in it. */
void hide_from_git(const char *folder);

/* ---- mirror.c: each function dies if the system refuses ---- */

/* Makes `to` the same as `from`, with its dates and modes. It writes only what differs. */
void mirror(const char *from, const char *to);

/* Its steps. The entries include hidden ones, and the file `to` must be new. */
struct list folder_entries(const char *folder);
const char *link_text(const char *path);
void make_link(const char *text, const char *path);
void copy_bytes(const char *from, const char *to);
void set_mode_and_date(const char *path, const struct stat *like);

#endif
