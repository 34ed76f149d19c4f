#include "driver/plan/experiment.h"

#include "driver/base/files.h"
#include "driver/base/home.h"
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"
#include "driver/plan/values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TIME_ROUNDS = 6, INSTRUCTION_ROUNDS = 2, TIMEOUT = 120, MAX_COMPILERS = 16 };

/* A timeout in a file is for native runs; cachegrind may take this many times as long. */
enum { CACHEGRIND_SLOWDOWN = 50 };

static const char *find_file(const struct request *request) {
  struct list profiles = LIST(PROFILES), shipped = shipped_experiments();
  if (request->profile && request->experiment)
    die("give a profile or an experiment, not both; `profile = %s` under [experiment] adds that "
        "profile's cases to a file",
        request->profile);
  if (!request->experiment) {
    const char *profile = request->profile ? request->profile : "default";
    require_known(NULL, "profile", profile, &profiles);
    return shipped_experiment_path(profile);
  }
  if (list_has(&shipped, request->experiment))
    return shipped_experiment_path(request->experiment);
  if (!file_exists(request->experiment) && !strpbrk(request->experiment, "./"))
    require_known(NULL, "experiment", request->experiment, &shipped);
  return request->experiment;
}

/* Takes [experiment] out of the file's sections. */
static struct section take_header(struct sections *sections) {
  struct section header = {0};
  size_t kept = 0;
  for (size_t i = 0; i < sections->count; i++) {
    if (strcasecmp(sections->items[i].name, "experiment") == 0)
      header = sections->items[i];
    else
      sections->items[kept++] = sections->items[i];
  }
  sections->count = kept;
  return header;
}

static struct list read_compilers(const struct entry *entry) {
  struct list versions = list_split(entry->value, "," BLANKS);
  if (versions.count == 0 || versions.count > MAX_COMPILERS)
    die("%s: name 1 to %d versions of OCaml, such as 4.14, 5.3", entry->where, MAX_COMPILERS);
  for (size_t i = 0; i < versions.count; i++)
    if (!made_of(versions.items[i], DIGITS LETTERS ".+~-") || !strchr(DIGITS, *versions.items[i]))
      die("%s: '%.60s' is not a version of OCaml; choose 4.14, 5.3 or that of an opam switch",
          entry->where, versions.items[i]);
  return versions;
}

static void read_header_entry(struct experiment *experiment, const struct entry *entry) {
  struct list keys = LIST("title", "profile", "rounds", "metric", "seed", "timeout", "ocaml");
  struct list profiles = LIST(PROFILES), metrics = LIST("time", "instructions");
  const char *key = entry->key, *value = entry->value, *where = entry->where;
  require_known(where, "key", key, &keys);
  if (same(key, "title")) {
    experiment->title = value;
  } else if (same(key, "profile")) {
    require_known(where, "profile", value, &profiles);
    experiment->profile = value;
  } else if (same(key, "metric")) {
    require_known(where, "metric", value, &metrics);
    experiment->metric = value;
  } else if (same(key, "rounds")) {
    experiment->rounds = require_integer(where, key, value, 1, MAX_ROUNDS);
  } else if (same(key, "seed")) {
    experiment->seed = require_integer(where, key, value, 0, INT_MAX);
  } else if (same(key, "timeout")) {
    experiment->timeout = require_positive(where, key, value);
  } else {
    experiment->compilers = read_compilers(entry);
  }
}

static void read_option(struct experiment *experiment, char *key, const char *value) {
  if (value)
    read_header_entry(experiment, &(struct entry){key, xstrdup(value), format("--%s", key)});
}

struct experiment experiment_read(const struct request *request) {
  const char *path = find_file(request), *file = basename(path);
  struct experiment experiment = {
      .path = path,
      .name = format("%.*s", (int)strcspn(file, "."), file),
      .title = "",
      .profile = "",
      .metric = "time",
      .seed = 1,
      .timeout = TIMEOUT,
      .compilers = LIST(default_compiler()),
      .own_groups = read_sections(path),
  };
  struct section header = take_header(&experiment.own_groups);
  for (size_t i = 0; i < header.count; i++)
    read_header_entry(&experiment, &header.entries[i]);

  /* The file's number of rounds suits the file's metric. */
  if (request->metric && !same(request->metric, experiment.metric))
    experiment.rounds = 0;
  read_option(&experiment, "metric", request->metric);
  bool counts = same(experiment.metric, "instructions");
  if (experiment.rounds == 0)
    experiment.rounds = counts ? INSTRUCTION_ROUNDS : TIME_ROUNDS;
  if (counts)
    experiment.timeout *= CACHEGRIND_SLOWDOWN;
  read_option(&experiment, "rounds", request->rounds);
  read_option(&experiment, "seed", request->seed);
  read_option(&experiment, "timeout", request->timeout);
  read_option(&experiment, "ocaml", request->ocaml);
  return experiment;
}

static void add_section(struct sections *sections, struct section section) {
  sections->items = xrealloc(sections->items, (sections->count + 1) * sizeof section);
  sections->items[sections->count++] = section;
}

static bool in_profile(const struct section *section, const char *profile) {
  const struct entry *entry = section_entry(section, "profile");
  if (!entry)
    return true;
  struct list valid = LIST(PROFILES);
  struct list profiles = known_names(entry->where, "profile", entry->value, &valid);
  return list_has(&profiles, profile);
}

static void add_profile(struct sections *sections, const char *profile, char *workload) {
  char *path = format("%s/workloads/%s/cases.ini", home_directory(), workload);
  struct section with_defaults = {.name = workload, .where = path};
  struct sections cases =
      file_exists(path) ? read_sections(path) : (struct sections){&with_defaults, 1};
  for (size_t i = 0; i < cases.count; i++) {
    section_set(&cases.items[i], "workload", workload, cases.items[i].where);
    if (in_profile(&cases.items[i], profile))
      add_section(sections, cases.items[i]);
  }
}

/* A section named after a workload need not name it again. */
static const char *workload_of(struct section *section, const struct list *workloads) {
  const struct entry *entry = section_entry(section, "profile");
  if (entry)
    die("%s: `profile` belongs under [experiment], or in a workload's cases.ini", entry->where);
  if (!section_entry(section, "workload") && list_has(workloads, section->name))
    section_set(section, "workload", section->name, section->where);
  entry = section_entry(section, "workload");
  if (entry) {
    require_known(entry->where, "workload", entry->value, workloads);
    return entry->value;
  }
  struct list names = LIST("experiment");
  list_extend(&names, workloads);
  die("%s: [%s] needs `workload = <name>`, unless you meant [%s]. Choose from: %s", section->where,
      section->name, nearest_name(section->name, &names), list_join(workloads, ", "));
}

static void apply_settings(struct section *section, const char *settings) {
  struct list pairs = list_split(settings, BLANKS);
  for (size_t i = 0; i < pairs.count; i++) {
    char *value = pairs.items[i], *key = strsep(&value, "=");
    if (!value)
      die("--set: expected KEY=VALUES without blanks, not '%.60s'", key);
    if (strcasecmp(key, "workload") == 0 || strcasecmp(key, "profile") == 0)
      die("--set: use --%s instead", key);
    section_set(section, key, value, "--set");
  }
  list_free(&pairs);
}

struct group *experiment_groups(const struct experiment *experiment, const struct request *request,
                                const struct scope *scope, size_t *count) {
  const struct list *all = &scope->catalogue.workloads;
  struct list wanted =
      request->workload ? known_names(NULL, "workload", request->workload, all) : *all;
  struct sections sections = {0};
  for (size_t i = 0; *experiment->profile && i < all->count; i++)
    if (list_has(&wanted, all->items[i]))
      add_profile(&sections, experiment->profile, all->items[i]);
  for (size_t i = 0; i < experiment->own_groups.count; i++)
    if (list_has(&wanted, workload_of(&experiment->own_groups.items[i], all)))
      add_section(&sections, experiment->own_groups.items[i]);

  struct group *groups = xcalloc(sections.count, sizeof *groups);
  *count = 0;
  for (size_t i = 0; i < sections.count; i++) {
    if (request->set)
      apply_settings(&sections.items[i], request->set);
    groups[*count] = group_read(&sections.items[i], scope);
    *count += groups[*count].strategies.count > 0;
  }
  if (*count == 0)
    die("%s has no case%s", experiment->path,
        request->workload || request->impl ? " for these workloads and strategies"
                                           : ": add a section such as [permutations]");
  return groups;
}
