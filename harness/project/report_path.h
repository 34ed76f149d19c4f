/* For what we link into a project's program, whose variables and descriptors are its own: that
 * reports to a file beside the executable, which is in a folder of ours. */
#ifndef PROJECT_REPORT_PATH_H
#define PROJECT_REPORT_PATH_H

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define REPORT_ENDING ".report"

/* "" if there is no /proc. */
static inline char *report_path(char path[PATH_MAX]) {
  ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - sizeof REPORT_ENDING);
  if (length > 0)
    memcpy(path + length, REPORT_ENDING, sizeof REPORT_ENDING);
  else
    *path = '\0';
  return path;
}

#endif
