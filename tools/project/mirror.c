#include "project/project.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>

struct list folder_entries(const char *folder) {
  struct list names = {0};
  DIR *entries = opendir(folder);
  if (!entries)
    die_errno("cannot read %s", folder);
  for (struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
    if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
      list_add(&names, copy(entry->d_name));
  closedir(entries);
  return names;
}

const char *link_text(const char *path) {
  char text[PATH_MAX];
  ssize_t length = readlink(path, text, sizeof text);
  if (length < 0)
    die_errno("cannot read %s", path);
  return format("%.*s", (int)length, text);
}

void make_link(const char *text, const char *path) {
  if (symlink(text, path) != 0)
    die_errno("cannot write %s", path);
}

void set_mode_and_date(const char *path, const struct stat *like) {
  struct timespec dates[] = {like->st_atim, like->st_mtim};
  if (chmod(path, like->st_mode & ACCESSPERMS) != 0 || utimensat(AT_FDCWD, path, dates, 0) != 0)
    die_errno("cannot write %s", path);
}

void copy_bytes(const char *from, const char *to) {
  int input = open(from, O_RDONLY | O_CLOEXEC);
  if (input < 0)
    die_errno("cannot read %s", from);
  int output = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  ssize_t sent = 1;
  while (sent > 0)
    sent = sendfile(output, input, NULL, INT_MAX / 2);
  if (sent < 0 || close(output) != 0)
    die_errno("cannot copy %s to %s; TMPDIR names another place for copies", from, to);
  close(input);
}

static bool looks_the_same(const char *from, const struct stat *ours, const char *to) {
  struct stat theirs;
  if (lstat(to, &theirs) != 0 || (ours->st_mode & S_IFMT) != (theirs.st_mode & S_IFMT))
    return false;
  if (S_ISLNK(ours->st_mode))
    return same(link_text(from), link_text(to));
  return S_ISDIR(ours->st_mode) ||
         (ours->st_mode == theirs.st_mode && ours->st_size == theirs.st_size &&
          ours->st_mtim.tv_sec == theirs.st_mtim.tv_sec &&
          ours->st_mtim.tv_nsec == theirs.st_mtim.tv_nsec);
}

static void mirror_entries(const char *from, const char *to) {
  if ((mkdir(to, S_IRWXU) != 0 && errno != EEXIST) || chmod(to, S_IRWXU) != 0)
    die_errno("cannot write %s", to);
  struct list wanted = folder_entries(from), present = folder_entries(to);
  struct map is_wanted = {0};
  for (size_t i = 0; i < wanted.count; i++) {
    const char *name = wanted.items[i];
    map_set(&is_wanted, name, name);
    mirror(format("%s/%s", from, name), format("%s/%s", to, name));
  }
  for (size_t i = 0; i < present.count; i++)
    if (!map_get(&is_wanted, present.items[i]) &&
        !scratch_remove(format("%s/%s", to, present.items[i])))
      die_errno("cannot remove %s/%s", to, present.items[i]);
}

void mirror(const char *from, const char *to) {
  size_t mark = memory_mark();
  struct stat status;
  if (lstat(from, &status) != 0)
    die_errno("cannot read %s", from);
  bool is_there = looks_the_same(from, &status, to);
  if (!is_there && !scratch_remove(to))
    die_errno("cannot remove %s", to);
  if (S_ISDIR(status.st_mode)) {
    mirror_entries(from, to);
    set_mode_and_date(to, &status);
  } else if (!is_there && S_ISLNK(status.st_mode)) {
    make_link(link_text(from), to);
  } else if (!is_there && S_ISREG(status.st_mode)) {
    copy_bytes(from, to);
    set_mode_and_date(to, &status);
  }
  memory_release(mark);
}
