#include "driver/base/base.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/stat.h>

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

bool folder_has(const char *folder, const char *name) {
  return file_exists(format("%s/%s", folder, name));
}

struct list names_in(const char *folder, const char *suffix) {
  struct list names = {0};
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    int length = (int)strlen(name) - (int)strlen(suffix);
    if (*name != '.' && length > 0 && same(name + length, suffix))
      list_add_format(&names, "%.*s", length, name);
    free(entries[i]);
  }
  free(entries);
  return names;
}

void make_directories(const char *path) {
  char *prefix = format("%s/", path);
  for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
      die_errno("cannot make the folder %s", prefix);
    *slash = '/';
  }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status;
  (void)kind;
  (void)walk;
  return remove(path);
}

void remove_tree(const char *path) {
  if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
    die_errno("cannot remove %s", path);
}

char *absolute_path(const char *path) {
  if (path[0] == '/')
    return copy(path);
  char here[PATH_MAX];
  if (!getcwd(here, sizeof here))
    die_errno("cannot find the current folder");
  return format("%s/%s", here, path);
}

char *real_path(const char *path) {
  char real[PATH_MAX];
  const char *home = getenv("HOME");
  if (home && after(path, "~/"))
    path = format("%s%s", home, path + 1);
  return realpath(path, real) ? copy(real) : NULL;
}

char *read_file(const char *path, size_t limit, size_t *size) {
  FILE *file = fopen(path, "re");
  if (!file)
    die_errno("cannot read %s", path);
  char *text = NULL;
  size_t length = 0;
  for (size_t room = 4096; !text || !feof(file); room *= 4) {
    char *larger = allocate(room + 1, 1);
    if (text)
      memcpy(larger, text, length);
    text = larger;
    length += fread(text + length, 1, room - length, file);
    if (ferror(file))
      die_errno("cannot read %s", path);
    if (length > limit)
      die("%s is larger than the limit of %zu bytes", path, limit);
  }
  fclose(file);
  if (size)
    *size = length;
  return text;
}

const char *file_identity(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return "";
  return format("%lx-%lx-%lx-%lx.%lx", (long)status.st_dev, (long)status.st_ino,
                (long)status.st_size, (long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

unsigned long long file_digest(const char *path) {
  size_t mark = memory_mark(), size;
  const char *bytes = read_file(path, SIZE_MAX, &size);
  uint64_t sum = digest(DIGEST_START, bytes, size);
  memory_release(mark);
  return sum;
}

static char *draft_of(const char *path) { return format("%s.part", path); }

FILE *output_open(const char *path) {
  FILE *file = fopen(draft_of(path), "we");
  if (!file)
    die_errno("cannot write %s", path);
  return file;
}

void output_close(FILE *file, const char *path) {
  bool failed = ferror(file);
  if (fclose(file) != 0 || failed || rename(draft_of(path), path) != 0) {
    int reason = errno;
    unlink(draft_of(path));
    die("cannot write %s: %s", path, strerror(reason));
  }
}

void write_file(const char *path, const char *text) {
  FILE *file = output_open(path);
  fputs(text, file);
  output_close(file, path);
}
