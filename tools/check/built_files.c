#include "check/check.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/mman.h>

/* Every runtime has this text, even stripped. Only a bytecode program has the second or the third.
 */
#define RUNTIME_MARK "OCAMLRUNPARAM"
#define BYTECODE_TRAILER "Caml1999X"
#define INTERPRETER "caml_interprete"

/* Adds the regular files below the folder, each under one of its names. It follows no link. */
static void list_files(const char *folder, struct list *files, struct map *seen) {
  if (access(folder, R_OK | X_OK) != 0)
    return;
  struct list names = folder_entries(folder);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = format("%s/%s", folder, names.items[i]);
    struct stat status;
    if (lstat(path, &status) != 0)
      continue;
    const char *identity = format("%lx-%lx", (long)status.st_dev, (long)status.st_ino);
    if (S_ISDIR(status.st_mode)) {
      list_files(path, files, seen);
    } else if (S_ISREG(status.st_mode) && !map_get(seen, identity)) {
      map_set(seen, identity, path);
      list_add(files, path);
    }
  }
}

struct list built_objects(const struct tool_run *run) {
  struct list files = {0}, objects = {0};
  struct map seen = {0};
  list_files(run->inputs, &objects, &seen);
  list_files(run->copy.root, &files, &seen);
  for (size_t i = 0; i < files.count; i++)
    if (fnmatch("*.@(o|a|so*(.[0-9]*))", basename(files.items[i]), FNM_EXTMATCH) == 0)
      list_add(&objects, files.items[i]);
  return objects;
}

static bool holds(const char *bytes, size_t size, const char *text) {
  return memmem(bytes, size, text, strlen(text)) != NULL;
}

/* The list in which a program with these bytes belongs, or NULL. */
static struct list *list_for(struct unchecked *unchecked, const struct tool_run *run,
                             const char *bytes, size_t size) {
  enum { TRAILER_SIZE = 12 };
  if (size < TRAILER_SIZE)
    return NULL;
  if (holds(bytes + size - TRAILER_SIZE, TRAILER_SIZE, BYTECODE_TRAILER))
    return &unchecked->bytecode;
  if (!after(bytes, "\177ELF") || holds(bytes, size, run->journals) ||
      !holds(bytes, size, RUNTIME_MARK))
    return NULL;
  return holds(bytes, size, INTERPRETER) ? &unchecked->bytecode : &unchecked->native;
}

struct unchecked unchecked_programs(const struct tool_run *run) {
  struct unchecked unchecked = {0};
  struct list files = {0};
  list_files(run->copy.root, &files, &(struct map){0});
  for (size_t i = 0; i < files.count; i++) {
    const char *path = files.items[i];
    int file = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
      continue;
    size_t size = lseek(file, 0, SEEK_END);
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
      continue;
    struct list *list = list_for(&unchecked, run, bytes, size);
    if (list)
      list_add(list, path_below(path, run->copy.root) + 1);
    munmap(bytes, size);
  }
  return unchecked;
}
