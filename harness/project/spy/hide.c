/* A build makes only what is missing. So the tools that decide what to make are told that the
 * hidden files are missing, until they have changed. Those that write files, such as ld and cp, are
 * told the truth, and replace them as they always do. */
#include "spy.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool decides;

__attribute__((constructor(102))) static void before_main(void) {
  decides = fnmatch("@(?([gbo])make|ninja|dune|ocamlbuild*|cargo|python*|?(ba|da)sh)",
                    program_invocation_short_name, FNM_EXTMATCH) == 0;
}

int true_status(int folder, const char *path, struct stat *status) {
  return (int)syscall(SYS_newfstatat, folder, path, status, 0);
}

static void note_as_seen(const char *path, const char *identity) {
  char link[PATH_MAX], real[PATH_MAX];
  snprintf(link, sizeof link, "%s/seen/%s", spy_folder(), identity);
  if (realpath(path, real) && symlink(real, link) != 0)
    return; /* it was seen before */
}

bool is_hidden(int folder, const char *path) {
  struct stat status;
  char identity[IDENTITY_SIZE], mark[PATH_MAX];
  if (true_status(folder, path, &status) != 0 || !S_ISREG(status.st_mode) ||
      (!(status.st_mode & S_IXUSR) && fnmatch("*.o", path, 0) != 0))
    return false;
  snprintf(mark, sizeof mark, "%s/hidden/%s", spy_folder(), identity_of(&status, identity));
  if (folder == AT_FDCWD || *path == '/')
    note_as_seen(path, identity);
  return access(mark, F_OK) == 0;
}

/* `result` is that of the C library, which has looked at the file. */
static int unless_hidden(int result, int folder, const char *path) {
  if (result != 0 || !decides)
    return result;
  int earlier = errno;
  bool hidden = is_hidden(folder, path);
  errno = hidden ? ENOENT : earlier;
  return hidden ? -1 : 0;
}

#define HIDING(name, folder, parameters, ...)                                                      \
  HOOK(int, name, parameters) {                                                                    \
    static _Atomic(__typeof__(hooked_##name) *) next;                                              \
    if (!next)                                                                                     \
      next = dlsym(RTLD_NEXT, #name);                                                              \
    if (!next)                                                                                     \
      return errno = ENOSYS, -1;                                                                   \
    return unless_hidden((*next)(__VA_ARGS__), folder, path);                                      \
  }

/* A program that was built with a glibc before 2.33 calls the forms with a version. */
#define HIDING_BY_PATH(name)                                                                       \
  HIDING(name, AT_FDCWD, (const char *path, void *status), path, status)                           \
  HIDING(__x##name, AT_FDCWD, (int version, const char *path, void *status), version, path,        \
         status)                                                                                   \
  HIDING(l##name, AT_FDCWD, (const char *path, void *status), path, status)                        \
  HIDING(__lx##name, AT_FDCWD, (int version, const char *path, void *status), version, path, status)

HIDING_BY_PATH(stat)
HIDING_BY_PATH(stat64)
HIDING(statx, folder, (int folder, const char *path, int flags, unsigned mask, void *status),
       folder, path, flags, mask, status)
