/* A build may clear LD_PRELOAD, set it, or object to it. So each process takes the spy out of that
 * variable before its main, and puts it back for each program that it starts. */
#include "spy.h"

#include <dlfcn.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PRELOAD "LD_PRELOAD="

static char self[PATH_MAX], home[PATH_MAX];

/* Found in advance, since the child of a vfork may take no lock. */
static __typeof__(execve) *next_execve, *next_execvpe;
static __typeof__(posix_spawn) *next_posix_spawn, *next_posix_spawnp;
static __typeof__(system) *next_system;
static __typeof__(popen) *next_popen;

const char *spy_folder(void) { return home; }

static bool is_preload(const char *variable) {
  return strncmp(variable, PRELOAD, strlen(PRELOAD)) == 0;
}

/* In place, since main has the array too; and not by unsetenv, of which bash has its own. */
static void leave_environment(void) {
  char **kept = environ;
  for (char **variable = environ; *variable; variable++) {
    char *ours = is_preload(*variable) ? strstr(*variable, self) : NULL;
    if (ours && ours[-1] == ':')
      memmove(ours - 1, ours + strlen(self), strlen(ours + strlen(self)) + 1);
    if (!ours || strcmp(*variable + strlen(PRELOAD), self) != 0)
      *kept++ = *variable;
  }
  *kept = NULL;
}

/* Another library's constructor may start a program before this one has run. */
__attribute__((constructor(101))) static void start(void) {
  Dl_info library;
  if (*self || !dladdr(self, &library))
    return;
  snprintf(self, sizeof self, "%s", library.dli_fname);
  snprintf(home, sizeof home, "%.*s", (int)(basename(self) - self - 1), self);
  next_execve = dlsym(RTLD_NEXT, "execve");
  next_execvpe = dlsym(RTLD_NEXT, "execvpe");
  next_posix_spawn = dlsym(RTLD_NEXT, "posix_spawn");
  next_posix_spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
  next_system = dlsym(RTLD_NEXT, "system");
  next_popen = dlsym(RTLD_NEXT, "popen");
  if (environ)
    leave_environment();
}

/* AddressSanitizer ends a program in which any library is loaded before its own. */
HOOK(const char *, __asan_default_options, (void)) { return "verify_asan_link_order=0"; }

static size_t count_of(char *const *list) {
  size_t count = 0;
  while (list && list[count])
    count++;
  return count;
}

static const char *preloaded_by(char *const *given) {
  for (; given && *given; given++)
    if (is_preload(*given))
      return *given + strlen(PRELOAD);
  return "";
}

static void add_spy(char *const *given, char **variables, char *preload) {
  const char *others = preloaded_by(given);
  char *end = stpcpy(stpcpy(preload, PRELOAD), others);
  if (!strstr(others, self))
    stpcpy(stpcpy(end, *others ? ":" : ""), self);
  *variables++ = preload;
  for (; given && *given; given++)
    if (!is_preload(*given))
      *variables++ = *given;
  *variables = NULL;
}

/* Declares `variables`. They are on the stack, again for the child of a vfork. */
#define WITH_SPY(given)                                                                            \
  start();                                                                                         \
  char *variables[count_of(given) + 2];                                                            \
  char preload[sizeof PRELOAD ":" + strlen(preloaded_by(given)) + strlen(self)];                   \
  add_spy(given, variables, preload)

#define EXEC(with_list, with_array, with_variables)                                                \
  HOOK(int, with_variables, (const char *file, char *const *argv, char *const *given)) {           \
    WITH_SPY(given);                                                                               \
    return next_##with_variables(file, argv, variables);                                           \
  }                                                                                                \
  HOOK(int, with_array, (const char *file, char *const *argv)) {                                   \
    return hooked_##with_variables(file, argv, environ);                                           \
  }                                                                                                \
  HOOK(int, with_list, (const char *file, char *first, ...)) {                                     \
    va_list rest;                                                                                  \
    size_t count = 1;                                                                              \
    for (va_start(rest, first); va_arg(rest, char *);)                                             \
      count++;                                                                                     \
    va_end(rest);                                                                                  \
    char *argv[count + 1];                                                                         \
    va_start(rest, first);                                                                         \
    for (size_t i = 0; i <= count; i++)                                                            \
      argv[i] = i == 0 ? first : va_arg(rest, char *);                                             \
    va_end(rest);                                                                                  \
    return hooked_##with_array(file, argv);                                                        \
  }
EXEC(execl, execv, execve)
EXEC(execlp, execvp, execvpe)

#define SPAWN(name)                                                                                \
  HOOK(int, name,                                                                                  \
       (pid_t * pid, const char *file, const void *actions, const void *attributes,                \
        char *const *argv, char *const *given)) {                                                  \
    WITH_SPY(given);                                                                               \
    return next_##name(pid, file, actions, attributes, argv, variables);                           \
  }
SPAWN(posix_spawn)
SPAWN(posix_spawnp)

/* These two reach no hook, so their shell is told to pass the spy on. The caller frees it. */
static char *with_spy(const char *command) {
  char *line;
  start();
  return command && asprintf(&line, "export " PRELOAD "\"${LD_PRELOAD:+$LD_PRELOAD:}\"'%s'; %s",
                             self, command) >= 0
             ? line
             : NULL;
}

HOOK(int, system, (const char *command)) {
  char *line = with_spy(command);
  int status = next_system(line ? line : command);
  free(line);
  return status;
}

HOOK(FILE *, popen, (const char *command, const char *mode)) {
  char *line = with_spy(command);
  FILE *stream = next_popen(line ? line : command, mode);
  free(line);
  return stream;
}
