#include "project/project.h"

#define QUOTES "\"'"
#define BEFORE_A_PATH BLANKS QUOTES "=:,;([<>|&@`"
#define AFTER_A_FOLDER BLANKS QUOTES "/:,;)]<>|&`\\"

const char *path_below(const char *path, const char *folder) {
  const char *rest = path ? after(path, folder) : NULL;
  if (rest && (!*rest || *rest == '/'))
    return rest;
  return NULL;
}

/* A path may also follow a flag such as -I, or file://. */
static bool starts_path(const char *text, const char *at) {
  if (at - text >= 2) {
    bool follows_flag = at[-2] == '-' && isalpha((unsigned char)at[-1]);
    if (follows_flag || after(at - 2, "//"))
      at -= 2;
  }
  return at == text || strchr(BEFORE_A_PATH, at[-1]);
}

/* Where the folder's name ends, or NULL. A shell's backslashes may stand within it. */
static const char *end_of(const char *folder, const char *at) {
  for (; *folder; folder++, at++) {
    if (*at == '\\' && at[1] == *folder)
      at++;
    if (*at != *folder)
      return NULL;
  }
  return strchr(AFTER_A_FOLDER, *at) ? at : NULL;
}

const char *paths_moved(const char *text, const char *from, const char *to) {
  struct list pieces = {0};
  const char *done = text;
  for (const char *at = strchr(text, '/'); at; at = strchr(at + 1, '/')) {
    const char *end = at >= done && starts_path(text, at) ? end_of(from, at) : NULL;
    if (end) {
      list_add_format(&pieces, "%.*s%s", (int)(at - done), done, to);
      done = end;
    }
  }
  if (pieces.count == 0)
    return text;
  list_add(&pieces, done);
  return list_join(&pieces, "");
}

const char *path_parent(const char *path) {
  int length = (int)(strrchr(path, '/') - path);
  return format("%.*s", MAX(length, 1), path);
}

const char *outermost_workspace(const char *folder, const char *limit) {
  const char *found = NULL;
  for (; !same(folder, limit) && !same(folder, "/"); folder = path_parent(folder))
    if (folder_has(folder, "dune-workspace") || folder_has(folder, "dune-project") ||
        folder_has(folder, "Cargo.toml"))
      found = folder;
  return found;
}

const char *project_root(const char *folder) {
  const char *home = real_path("~/");
  if (!home)
    home = "/";
  if (strstr(format("%s/", folder), "/_build/")) /* a rule of dune's has called us */
    return folder;
  const char *root = folder;
  while (!same(root, home) && !same(root, "/") && !folder_has(root, ".git"))
    root = path_parent(root);
  if (same(root, home) || same(root, "/"))
    root = folder;
  const char *workspace = outermost_workspace(folder, home);
  return workspace && path_below(root, workspace) ? workspace : root;
}
