#include "driver/base/home.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The nearest folder above this executable that holds the build rules, or NULL. */
static char *enclosing_checkout(void) {
  char *folder = realpath("/proc/self/exe", NULL);
  for (char *slash; folder && (slash = strrchr(folder, '/'));) {
    *slash = '\0';
    if (folder_has(folder, "mk/build.mk"))
      return folder;
  }
  free(folder);
  return NULL;
}

const char *home_directory(void) {
  static char *home;
  const char *given = getenv("ROOTBENCH_HOME");
  if (!home)
    home = given && *given ? absolute_path(given) : enclosing_checkout();
  if (!home)
    die("cannot find the source tree; set ROOTBENCH_HOME to the checkout");
  return home;
}
