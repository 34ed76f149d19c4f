/* launch INPUT OUTPUT COMMAND...: becomes the command. INPUT is the file for its stdin, and OUTPUT
 * that for its stdout, or "-" to leave it. A shell would add a millisecond to every time. */
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { CANNOT_START = 127 };

static void redirect(int stream, const char *path, int mode) {
  int file = open(path, mode);
  if (file < 0 || dup2(file, stream) < 0 || close(file) != 0)
    err(CANNOT_START, "%s", path);
}

int main(int argc, char **argv) {
  if (argc < 4)
    errx(CANNOT_START, "expected INPUT OUTPUT COMMAND...");
  redirect(STDIN_FILENO, argv[1], O_RDONLY);
  if (strcmp(argv[2], "-") != 0)
    redirect(STDOUT_FILENO, argv[2], O_WRONLY);
  execvp(argv[3], argv + 3);
  err(CANNOT_START, "%s", argv[3]);
}
