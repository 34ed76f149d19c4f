#include "project/project.h"

void require_empty(const char *folder) {
  if (file_exists(folder) && folder_entries(folder).count > 0)
    die("%s has files already, which are never overwritten; choose another name", folder);
}

void hide_from_git(const char *folder) {
  make_directories(folder);
  if (!folder_has(folder, ".gitignore"))
    write_file(format("%s/.gitignore", folder), "*\n");
}
