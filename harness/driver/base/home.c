#include "driver/base/home.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The tree in the nearest folder above this executable that has one, or NULL. */
static char *tree_around_driver(void) {
  static const char *const places[] = {"", "/share/rootbench"};
  char *folder = realpath("/proc/self/exe", NULL), *found = NULL;
  for (char *slash; !found && folder && (slash = strrchr(folder, '/'));) {
    *slash = '\0';
    for (size_t i = 0; !found && i < COUNT_OF(places); i++) {
      char *tree = format("%s%s", folder, places[i]);
      if (folder_has(tree, "mk/build.mk"))
        found = tree;
      else
        free(tree);
    }
  }
  free(folder);
  return found;
}

static const char *home_if_any(void) {
  static char *home;
  const char *given = getenv("ROOTBENCH_HOME");
  if (!home)
    home = given && *given ? absolute_path(given) : tree_around_driver();
  return home;
}

const char *home_directory(void) {
  if (!home_if_any())
    die("cannot find the source tree; set ROOTBENCH_HOME to a checkout, or to an installation's "
        "share/rootbench");
  return home_if_any();
}

bool home_is_installed(void) { return home_if_any() && folder_has(home_if_any(), ".installed"); }
