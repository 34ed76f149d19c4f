/* For what we link into a user's program, whose variables and descriptors are its own. */
#ifndef TOOLS_TRY_LINKED_REPORT_H
#define TOOLS_TRY_LINKED_REPORT_H

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* The file that it writes to, in a folder of ours. side.c puts the path into each link. */
extern const char rootbench_report[];

/* Adds the executable's path, between these, if the report is there. It is open only meanwhile,
   since the program may close any descriptor, and end in any way. */
static inline void report_executable(const char *before, char after) {
  int file = open(rootbench_report, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0)
    return;
  char path[PATH_MAX];
  ssize_t length = readlink("/proc/self/exe", path, sizeof path);
  if (length > 0)
    dprintf(file, "%s%.*s%c", before, (int)length, path, after);
  close(file);
}

#endif
