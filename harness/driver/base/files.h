/* Files and folders. Each function dies with the path and the reason if the system refuses. */
#ifndef DRIVER_BASE_FILES_H
#define DRIVER_BASE_FILES_H

#include "driver/base/list.h"

#include <stdio.h>

bool file_exists(const char *path);
bool folder_has(const char *folder, const char *name);

/* The sorted names in a folder that end in `suffix`, without it. A missing folder has none. */
struct list names_in(const char *folder, const char *suffix);

/* Like mkdir -p, and rm -rf. */
void make_directories(const char *path);
void remove_tree(const char *path);

/* `path` from the root, which need not exist. */
char *absolute_path(const char *path);

/* The same without links, and with a leading ~/ as a shell reads it; NULL if it does not exist. */
char *real_path(const char *path);

/* The whole file and a final NUL; `size` may be NULL. Refuses one of more than `limit` bytes. */
char *read_file(const char *path, size_t limit, size_t *size);

/* These replace the file in one step, at the end: whatever happens, it holds the old text or the
   new. */
FILE *output_open(const char *path);
void output_close(FILE *, const char *path);
void write_file(const char *path, const char *text);

#endif
