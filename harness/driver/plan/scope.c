#include "driver/plan/plan.h"

enum { MAX_EXTERNALS = 256, LONGEST_NAME = 40 };

bool suits_make(const char *path) {
  return !strpbrk(path, BLANKS "\"'`$&|;:<>()[]{}*?!#%=\\") && is_utf8(path);
}

static void add_external(struct scope *scope, const char *pair) {
  char *path = copy(pair), *name = strsep(&path, "=");
  if (!path || !*path)
    die("--external: expected NAME=PATH, with a backslash before any blank, not '%s'", name);
  if (!made_of(name, LETTERS DIGITS "_") || strlen(name) > LONGEST_NAME)
    die("--external: the name '%.60s' must be 1 to %d letters, digits and underscores", name,
        LONGEST_NAME);
  bool is_new = !list_has(&scope->outsiders, name);
  struct list reserved = LIST("all", CONTROL, AS_BUILT, AGAINST);
  if ((is_new && list_has(&scope->runnable, name)) || list_has(&reserved, name))
    die("--external: the name '%s' is taken; choose another", name);
  if (scope->externals.count == MAX_EXTERNALS)
    die("--external: more paths than the limit of %d", MAX_EXTERNALS);
  const char *whole = real_path(path);
  if (!whole)
    die_errno("--external: %s", path);
  if (!folder_has(whole, ".") && !suits_make(basename(whole)))
    die("--external: Make cannot handle the path '%s'; name the file without blanks or punctuation",
        whole);
  list_add_format(&scope->externals, "%s=%s", name, whole);
  list_add_new(&scope->outsiders, name);
  list_add_new(&scope->runnable, name);
}

static bool is_workload(const char *folder) {
  return folder_has(folder, "main.ml") || workload_read("", folder).program;
}

void require_workload_name(const char *where, const char *name) {
  if (!made_of(name, LETTERS DIGITS "_-") || *name == '-' || strlen(name) > LONGEST_NAME)
    die("%s: a workload is named after its folder, so rename '%s' to 1 to %d letters, digits, '_' "
        "and '-'",
        where, name, LONGEST_NAME);
  struct list reserved = LIST(RESERVED_NAMES);
  if (list_has(&reserved, name))
    die("%s: rootbench uses the name '%s' itself; rename the folder", where, name);
}

const struct workload *scope_workload(const struct scope *scope, const char *name,
                                      const char *where) {
  if (!list_has(&scope->catalogue.workloads, name) && is_workload(name))
    die("unknown workload '%s'; for the folder of that name, write ./%s", name, name);
  return &scope->workloads[require_known(where, "workload", name, &scope->catalogue.workloads)];
}

static void add_workload(struct scope *scope, const char *name, const char *folder) {
  struct workload workload = workload_read(name, folder);
  if (workload.program) {
    scope->adopt(&workload);
    list_add_new(&scope->runnable, AS_BUILT);
    list_add_new(&scope->runnable, workload.baseline);
  }
  if (*workload.baseline)
    require_known(format("%s/workload.ini", workload.folder), "baseline", workload.baseline,
                  &scope->runnable);
  *PUSH(scope->workloads, scope->workload_count) = workload;
  list_add_new(&scope->catalogue.workloads, name);
  for (size_t i = 0; i < workload.figures.count; i++)
    list_add_new(&scope->figures, workload.figures.items[i]);
}

/* Returns the workload's name, which is its folder's. */
static const char *add_folder(struct scope *scope, const char *path, const char *where) {
  const char *folder = real_path(path);
  if (!folder)
    die_errno("%s: %s", where, path);
  if (!is_workload(folder))
    die("%s: %s is not a workload, which is a folder with a main.ml, or with a workload.ini that "
        "has a [program]",
        where, path);
  const char *name = basename(folder);
  require_workload_name(where, name);
  if (!list_has(&scope->catalogue.workloads, name))
    add_workload(scope, name, folder);
  const char *known = real_path(scope_workload(scope, name, where)->folder);
  if (!known || !same(known, folder))
    die("%s: there is a workload '%s' already, in %s; rename the folder %s", where, name,
        scope_workload(scope, name, where)->folder, path);
  return name;
}

static bool is_path(const char *word) { return strchr(word, '/') || *word == '.'; }

/* One path may have blanks as it is, and several need a backslash before each. */
static struct list names_or_paths(const char *text) {
  if (!text)
    return (struct list){0};
  if (is_path(text) && is_workload(text))
    return LIST(text);
  return words_of(text);
}

static void add_workloads(struct scope *scope, const struct request *request,
                          struct experiment *experiment) {
  struct list ours = scope->catalogue.workloads, given = {0};
  for (size_t i = 0; i < ours.count; i++)
    add_workload(scope, ours.items[i], NULL);
  struct list folders = names_or_paths(request->with_workload);
  for (size_t i = 0; i < folders.count; i++)
    list_add(&given, add_folder(scope, folders.items[i], "--with-workload"));
  for (size_t i = 0; i < experiment->groups.count; i++) {
    struct entry *entry = section_entry(&experiment->groups.items[i], "workload");
    if (!entry || !is_path(entry->value))
      continue;
    /* On another machine, the folder is wherever the option says. */
    struct list parts = list_split(entry->value, "/");
    if (parts.count > 0 && list_has(&given, parts.items[parts.count - 1]))
      entry->value = parts.items[parts.count - 1];
    else
      entry->value = add_folder(scope, experiment_relative(experiment, entry->value), entry->where);
  }
  struct list wanted = names_or_paths(request->workload);
  if (request->workload && wanted.count == 0)
    list_add(&wanted, "");
  for (size_t i = 0; i < wanted.count; i++) {
    const char *word = wanted.items[i];
    list_add_new(&scope->wanted, is_path(word) ? add_folder(scope, word, "--workload")
                                               : scope_workload(scope, word, NULL)->name);
  }
}

struct scope scope_make(const struct request *request, struct experiment *experiment,
                        struct catalogue catalogue, adopter *adopt) {
  struct scope scope = {.catalogue = catalogue, .adopt = adopt};
  list_extend(&scope.runnable, &catalogue.baselines);
  list_extend(&scope.runnable, &catalogue.strategies);
  list_extend(&scope.runnable, &catalogue.test_strategies);
  for (size_t i = 0; i < scope.runnable.count; i++)
    if (strategy_read(scope.runnable.items[i]).only_if_listed)
      list_add(&scope.if_listed, scope.runnable.items[i]);
  struct list pairs = words_of(request->external ? request->external : "");
  for (size_t i = 0; i < pairs.count; i++)
    add_external(&scope, pairs.items[i]);
  if (request->impl)
    scope.chosen = known_names(NULL, "strategy", request->impl, &scope.runnable);
  add_workloads(&scope, request, experiment);
  return scope;
}
