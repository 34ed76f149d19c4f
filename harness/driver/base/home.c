#include "driver/base/base.h"

const char *home_if_any(void) {
  const char *given = getenv("ROOTBENCH_HOME");
  if (given && *given)
    return absolute_path(given);
  char *folder = real_path("/proc/self/exe");
  while (folder && strchr(folder, '/')) {
    *strrchr(folder, '/') = '\0';
    if (folder_has(folder, "mk/build.mk"))
      return folder;
    if (folder_has(folder, "share/rootbench/mk/build.mk"))
      return format("%s/share/rootbench", folder);
  }
  return NULL;
}

const char *home_directory(void) {
  const char *home = home_if_any();
  if (!home)
    die("cannot find the source tree; set ROOTBENCH_HOME to a checkout, or to an installation's "
        "share/rootbench");
  return home;
}

bool home_is_installed(void) { return home_if_any() && folder_has(home_if_any(), ".installed"); }
