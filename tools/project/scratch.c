/* A janitor, a fork of the driver with a session of its own, reads a pipe that only the driver and
   its supervisors hold. Once they are gone, and so all their programs, it removes the folder. */
#include "project/project.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

enum { SECONDS_TO_LOCK = 60 };

static const char *top;
static pid_t janitor;
static int lifeline;

static bool remove_at(int folder, const char *name) {
  if (unlinkat(folder, name, 0) == 0 || errno == ENOENT)
    return true;
  if (errno != EISDIR)
    return false;
  fchmodat(folder, name, S_IRWXU, 0);
  DIR *entries = fdopendir(openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!entries)
    return false;
  for (struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
    if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
      remove_at(dirfd(entries), entry->d_name);
  closedir(entries);
  return unlinkat(folder, name, AT_REMOVEDIR) == 0;
}

bool scratch_remove(const char *path) { return remove_at(AT_FDCWD, path); }

/* Returns a descriptor that holds the lock, or -1. */
static int lock(const char *folder) {
  int file = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
    close(file);
    return -1;
  }
  return file;
}

/* A power cut ends the janitor too. */
static void remove_abandoned(const char *place) {
  struct list names = names_in(place, "");
  for (size_t i = 0; i < names.count; i++) {
    const char *path = format("%s/%s", place, names.items[i]);
    struct stat status;
    if (!after(names.items[i], SCRATCH_PREFIX) || lstat(path, &status) != 0 ||
        status.st_uid != geteuid() || status.st_mtime > time(NULL) - SECONDS_TO_LOCK)
      continue;
    int held = lock(path);
    if (held >= 0) {
      scratch_remove(path);
      close(held);
    }
  }
}

/* Starts with every signal blocked, and leaves them so. */
static _Noreturn void be_janitor(int pipe_end) {
  setsid();
  prctl(PR_SET_NAME, "janitor");
  dup2(pipe_end, STDIN_FILENO);
  closefrom(STDOUT_FILENO);
  lock(top);
  char byte;
  while (read(STDIN_FILENO, &byte, 1) > 0)
    continue;
  _exit(scratch_remove(top) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void wait_for_janitor(void) {
  close(lifeline);
  int status;
  if (waitpid(janitor, &status, 0) == janitor && status != 0)
    warning("cannot remove all of %s", top);
}

/* Dune and cargo would take a copy that lies in a workspace for a part of that. */
static const char *temporary_place(void) {
  const char *place = getenv("TMPDIR") ? real_path(getenv("TMPDIR")) : NULL;
  if (place && made_of(place, LETTERS DIGITS "/._-") && !outermost_workspace(place, "/"))
    return place;
  place = real_path("/tmp");
  if (!place || outermost_workspace(place, "/"))
    die("set TMPDIR to a folder outside any dune or cargo workspace, with no blank in its path");
  return place;
}

static void make_top(void) {
  const char *place = temporary_place();
  remove_abandoned(place);
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  top = mkdtemp(keep(format("%s/" SCRATCH_PREFIX "XXXXXX", place)));
  int ends[2];
  bool is_ready = top && pipe2(ends, O_CLOEXEC) == 0;
  janitor = is_ready ? fork() : -1;
  if (!is_ready || janitor < 0)
    die_errno("cannot make a folder in %s; TMPDIR names another place", place);
  if (janitor == 0)
    be_janitor(ends[0]);
  close(ends[0]);
  lifeline = ends[1];
  atexit(wait_for_janitor);
  sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *scratch_folder(const char *name) {
  static int made;
  if (!top)
    make_top();
  const char *folder = format("%s/%04d/%s", top, ++made, name);
  make_directories(folder);
  return folder;
}
