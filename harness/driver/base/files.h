/* Files and folders. Each function dies with the path and the reason if the system refuses. */
#ifndef DRIVER_BASE_FILES_H
#define DRIVER_BASE_FILES_H

#include <stdbool.h>
#include <stddef.h>

bool file_exists(const char *path);

/* Like mkdir -p. */
void make_directories(const char *path);

/* Like rm -rf. */
void remove_tree(const char *path);

/* `path` from the root, which need not exist. The caller frees it. */
char *absolute_path(const char *path);

/* The whole file and a final NUL, for the caller to free; `size` may be NULL. Refuses a file of
   more than `limit` bytes. */
char *read_file(const char *path, size_t limit, size_t *size);

/* Replaces the file in one step: whatever happens, it holds the old text or the new. */
void write_file(const char *path, const char *text);

/* The source tree: $ROOTBENCH_HOME, or else the checkout that the driver was built in. */
const char *home_directory(void);

#endif
