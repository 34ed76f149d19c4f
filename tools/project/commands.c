#include "project/project.h"

#include <fnmatch.h>

/* The shell's name for the project, if it was reached through a link; or else its own. */
static const char *typed_root(const struct private_copy *copy) {
  const char *typed = getenv("PWD"), *real = typed && *typed == '/' ? real_path(typed) : NULL;
  if (!path_below(real, copy->original))
    return copy->original;
  for (; !same(typed, "/"); typed = path_parent(typed))
    if (same(real_path(typed), copy->original))
      return typed;
  return copy->original;
}

static const char *moved(const struct private_copy *copy, const char *typed, const char *text) {
  return paths_moved(paths_moved(text, copy->original, copy->root), typed, copy->root);
}

/* A relative path that leaves the project would lead nowhere from the copy. */
static const char *from_outside(const struct private_copy *copy, const char *word) {
  if (!after(word, "../"))
    return word;
  const char *path =
      real_path(format("%s%s/%s", copy->original, path_below(copy->folder, copy->root), word));
  return path && !path_below(path, copy->original) ? path : word;
}

static void require_own_output(const struct private_copy *copy, const struct list *environment) {
  struct list names = LIST("DUNE_BUILD_DIR", "DUNE_ROOT", "CARGO_TARGET_DIR",
                           "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR");
  for (size_t i = 0; i < names.count; i++) {
    const char *value = environment_value(environment, names.items[i]);
    if (value && *value == '/' && !path_below(value, copy->root))
      die("the build would write to %s, outside our copy of the project; unset %s, or make it "
          "relative",
          value, names.items[i]);
  }
}

struct process private_copy_process(const struct private_copy *copy, struct list argv,
                                    const struct list *environment) {
  static const char *dune_cache; /* for a command that turns the cache on again */
  if (!dune_cache)
    dune_cache = keep(format("DUNE_CACHE_ROOT=%s", scratch_folder("dune")));
  const char *typed = typed_root(copy);
  struct process process = {.directory = copy->folder, .own_environment = true};
  for (size_t i = 0; i < argv.count; i++)
    list_add(&process.argv, moved(copy, typed, from_outside(copy, argv.items[i])));
  for (size_t i = 0; i < environment->count; i++)
    list_add(&process.environment, moved(copy, typed, environment->items[i]));
  require_own_output(copy, &process.environment);
  struct list changes = LIST(format("PWD=%s", copy->folder), "DUNE_CACHE=disabled", dune_cache,
                             "CCACHE_DISABLE=1", GIT_HOOK_VARIABLES);
  list_extend(&process.environment, &changes);
  return process;
}

struct process private_copy_build(const struct private_copy *copy, const char *command,
                                  const struct list *environment) {
  if (fnmatch("*dune *([a-z0-9@./_= -]) @(-w|--watch)?([ ;]*)", command, FNM_EXTMATCH) == 0)
    die("the build command never ends in dune's watch mode; leave out -w or --watch");
  private_copy_add_neighbours(copy, command);
  struct process process = private_copy_process(copy, LIST("bash", "-c", command), environment);
  process.show_output = true;
  process.spares_daemons = true;
  return process;
}
