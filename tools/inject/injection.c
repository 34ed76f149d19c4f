/* Lays out the folder that the script `compiler` reads. */
#include "inject/injection.h"

#include "journal/journal.h"

#include <fnmatch.h>
#include <sys/stat.h>

#define COMPILER_NAMES "?(*-)@(cc|gcc|clang|c++|g++|clang++)?(?(-)+([0-9.]))"

static const char *inside(const struct injection *injection, const char *name) {
  return format("%s/%s", injection->folder, name);
}

static void link_to(const char *target, const char *path) {
  if (symlink(target, path) != 0)
    die_errno("cannot write %s", path);
}

static void write_words(const char *path, struct list words) {
  FILE *file = output_open(path);
  for (size_t i = 0; i < words.count; i++)
    if (*words.items[i] == '@')
      fputs(read_file(words.items[i] + 1, MAX_FILE_BYTES, NULL), file);
    else
      fprintf(file, "%s\n", words.items[i]);
  output_close(file, path);
}

static struct list compilers_on(const char *path) {
  struct list folders = list_split(path, ":"), compilers = {0};
  for (size_t i = 0; i < folders.count; i++) {
    if (access(format("%s/.", folders.items[i]), R_OK) != 0)
      continue;
    struct list names = names_in(folders.items[i], "");
    for (size_t j = 0; j < names.count; j++)
      if (fnmatch(COMPILER_NAMES, names.items[j], FNM_EXTMATCH) == 0)
        list_add_new(&compilers, names.items[j]);
  }
  return compilers;
}

struct injection injection_open(const char *folder, const char *library, const char *path,
                                bool replaces_inlined) {
  struct injection injection = {folder, library, LIST(format("PATH=%s/bin:%s", folder, path))};
  const char *script =
      read_file(format("%s/tools/inject/compiler", home_directory()), MAX_FILE_BYTES, NULL);
  make_directories(inside(&injection, "bin"));
  struct list compilers = compilers_on(path);
  for (size_t i = 0; i < compilers.count; i++) {
    const char *compiler = format("%s/bin/%s", folder, compilers.items[i]);
    write_file(compiler, script);
    if (chmod(compiler, S_IRWXU) != 0)
      die_errno("cannot write %s", compiler);
  }
  link_to(library, inside(&injection, "library"));
  if (replaces_inlined)
    link_to(format("%s/impl/include/boxroot.h", home_directory()), inside(&injection, "boxroot.h"));
  write_file(inside(&injection, "flags"), "");
  injection_add(&injection, NULL, 0);
  return injection;
}

void injection_add(const struct injection *injection, const struct addition *additions,
                   size_t count) {
  remove_tree(inside(injection, "additions"));
  for (size_t i = 0; i < count; i++) {
    const char *folder = format("%s/additions/%03zu", injection->folder, i);
    make_directories(folder);
    write_file(format("%s/when", folder), additions[i].when ? additions[i].when : ".");
    write_words(format("%s/first", folder), additions[i].first);
    write_words(format("%s/last", folder), additions[i].last);
  }
}

/* A test may clear its variables, so the folder's path goes into the archive itself. */
static void copy_with_folder(const char *archive, const char *path, const char *journals) {
  size_t size;
  char *bytes = read_file(archive, SIZE_MAX, &size);
  char *place = memmem(bytes, size, JOURNALS_PLACEHOLDER, sizeof JOURNALS_PLACEHOLDER);
  if (place)
    snprintf(place, JOURNAL_PATH, "%s", journals);
  FILE *file = output_open(path);
  fwrite(bytes, 1, size, file);
  output_close(file, path);
}

void injection_set_runtime(struct injection *injection, const char *archives, const char *journals,
                           struct list flags) {
  const char *lib = inside(injection, "lib");
  make_directories(lib);
  make_directories(injection_inputs(injection));
  struct list names = names_in(injection->library, "");
  for (size_t i = 0; i < names.count; i++) {
    const char *name = names.items[i], *path = format("%s/%s", lib, name);
    if (folder_has(archives, name))
      copy_with_folder(format("%s/%s", archives, name), path, journals);
    else
      link_to(format("%s/%s", injection->library, name), path);
  }
  write_words(inside(injection, "flags"), flags);
  list_add_format(&injection->environment, "OCAMLLIB=%s", lib);
}

void injection_set_headers(const struct injection *injection, const char *folder) {
  link_to(folder, inside(injection, "include"));
}

const char *injection_inputs(const struct injection *injection) {
  return inside(injection, "inputs");
}
