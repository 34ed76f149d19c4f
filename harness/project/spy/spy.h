/* The spy is preloaded into the processes of a project's build. It records each command of a C
 * compiler, and has the build take some files for missing, so that it makes them again though
 * nobody has touched them. The build sees the same tools at the same paths as ever.
 *
 * It shares with the driver the folder from which it is loaded:
 *
 *   hidden/<identity>        from the driver: the build is not to see this file
 *   seen/<identity>          a link to each executable and object that the build looked for
 *   commands/<time>          a command: items that start with a tag, and end with a NUL
 *   kept/<identity>/<name>   a copy of each input of a command, since it may be temporary */
#ifndef PROJECT_SPY_SPY_H
#define PROJECT_SPY_SPY_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

enum tag {
  TAG_FOLDER = 'D',
  TAG_COMPILER = 'C',
  TAG_VARIABLE = 'V',
  TAG_WORD = 'W',   /* those of an @FILE stand in its place, and each -Wl, has only one */
  TAG_PREFIX = 'I', /* if the last word names a file, what another path would follow */
  TAG_PATH = 'P',   /* the real path of that file */
  TAG_COPY = 'K',   /* the path of its copy */
  TAG_END = 'Z',    /* missing if anything could not be written */
};

enum { IDENTITY_SIZE = 80 };

/* All paths of a file give one identity, which changes with the file. */
static inline char *identity_of(const struct stat *file, char text[IDENTITY_SIZE]) {
  snprintf(text, IDENTITY_SIZE, "%lx-%lx-%lx-%lx.%lx", (long)file->st_dev, (long)file->st_ino,
           (long)file->st_size, (long)file->st_mtim.tv_sec, file->st_mtim.tv_nsec);
  return text;
}

/* The rest is for the spy's own files. */

/* Replaces the C library's function `name`, whatever its headers declare. */
#define HOOK(type, name, parameters)                                                               \
  __attribute__((visibility("default"))) type hooked_##name parameters __asm__(#name);             \
  type hooked_##name parameters

const char *spy_folder(void);
bool is_hidden(int folder, const char *path);

/* fstatat, past the hooks. */
int true_status(int folder, const char *path, struct stat *);

#endif
