/* Preloaded into every process of a project's build. Before a C compiler starts, it runs the script
 * at-compiler with the same arguments, while the build's temporary files still exist. The build
 * sees the same tools at the same paths as ever, so it has nothing of ours to remember. */
#include <errno.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_compiler(const char *path) {
  return fnmatch("?(*-)@(cc|c++|gcc|g++|clang|clang++)?(-[0-9]*)", basename(path), FNM_EXTMATCH) ==
         0;
}

/* glibc gives a constructor the arguments of main. A script that wraps a compiler has the name of
 * its interpreter there, so it is passed over for the compiler that it runs. */
__attribute__((constructor)) static void before_main(int argc, char **argv) {
  char *script = getenv("ROOTBENCH_AT_COMPILER");
  char *self = (char *)getauxval(AT_EXECFN);
  if (!script || !self || argc < 1 || !is_compiler(argv[0]))
    return;
  pid_t child = fork();
  if (child == 0) {
    char *words[argc + 2];
    words[0] = script;
    words[1] = self;
    memcpy(words + 2, argv + 1, argc * sizeof *argv);
    unsetenv("ROOTBENCH_AT_COMPILER");
    execv(script, words);
    _exit(EXIT_FAILURE);
  }
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
  }
}
