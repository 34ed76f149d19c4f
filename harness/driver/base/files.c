#include "driver/base/files.h"

#include "driver/base/memory.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

bool folder_has(const char *folder, const char *name) {
  char *path = format("%s/%s", folder, name);
  bool exists = file_exists(path);
  free(path);
  return exists;
}

void make_directories(const char *path) {
  char *prefix = format("%s/", path);
  for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
      die_errno("cannot make the folder %s", prefix);
    *slash = '/';
  }
  free(prefix);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

void remove_tree(const char *path) {
  if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
    die_errno("cannot remove %s", path);
}

char *absolute_path(const char *path) {
  if (path[0] == '/')
    return xstrdup(path);
  char *here = getcwd(NULL, 0);
  if (!here)
    die_errno("cannot find the current folder");
  char *whole = format("%s/%s", here, path);
  free(here);
  return whole;
}

char *read_file(const char *path, size_t limit, size_t *size) {
  FILE *file = fopen(path, "re");
  if (!file)
    die_errno("cannot read %s", path);
  char *text = NULL;
  size_t length = 0;
  for (size_t room = 4096; !text || !feof(file); room *= 2) {
    text = xrealloc(text, room + 1);
    length += fread(text + length, 1, room - length, file);
    if (ferror(file))
      die_errno("cannot read %s", path);
    if (length > limit)
      die("%s is larger than the limit of %zu bytes", path, limit);
  }
  fclose(file);
  text[length] = '\0';
  if (size)
    *size = length;
  return text;
}

static char *draft_of(const char *path) { return format("%s.part", path); }

FILE *output_open(const char *path) {
  char *draft = draft_of(path);
  FILE *file = fopen(draft, "we");
  if (!file)
    die_errno("cannot write %s", path);
  free(draft);
  return file;
}

void output_close(FILE *file, const char *path) {
  char *draft = draft_of(path);
  bool failed = ferror(file);
  if (fclose(file) != 0 || failed || rename(draft, path) != 0) {
    int reason = errno;
    unlink(draft);
    die("cannot write %s: %s", path, strerror(reason));
  }
  free(draft);
}

void write_file(const char *path, const char *text) {
  FILE *file = output_open(path);
  fputs(text, file);
  output_close(file, path);
}
