#include "driver/plan/plan.h"

enum { TIME_ROUNDS = 6, INSTRUCTION_ROUNDS = 2, TIMEOUT = 120 };
enum { MAX_COMPILERS = 16, LONGEST_LABEL = 40, USUAL_LAYOUTS = 12, MAX_LAYOUTS = 100 };

/* A timeout in a file is for native runs; cachegrind may take this many times as long. */
enum { CACHEGRIND_SLOWDOWN = 50 };

#define KEYS                                                                                       \
  "title", "profile", "rounds", "most_rounds", "most_seconds", "metric", "method", "layouts",      \
      "seed", "timeout", "ocaml", "study"
#define VERSION_CHARACTERS LETTERS DIGITS ".+~-"

static char *shipped_folder(void) { return format("%s/harness/experiments", home_directory()); }
struct list shipped_experiments(void) {
  return names_in(shipped_folder(), ".ini");
}

static const char *find_file(const struct request *request) {
  struct list presets = LIST(PRESETS), shipped = shipped_experiments();
  const char *name = request->experiment;
  if (request->preset && name)
    die("give a profile or an experiment, not both; `profile = %s` under [experiment] adds that "
        "profile's cases to a file",
        request->preset);
  if (!name) {
    name = request->preset ? request->preset : "default";
    require_known(NULL, "profile", name, &presets);
  } else if (!list_has(&shipped, name)) {
    if (!file_exists(name) && !strpbrk(name, "./"))
      require_known(NULL, "experiment", name, &shipped);
    return name;
  }
  return format("%s/%s.ini", shipped_folder(), name);
}

const char *experiment_relative(const struct experiment *experiment, const char *path) {
  if (strchr("/~", *path))
    return path;
  int folder_length = (int)(basename(experiment->path) - experiment->path);
  return format("%.*s%s", folder_length, experiment->path, path);
}

static bool is_label(const char *text) {
  return made_of(text, VERSION_CHARACTERS "_") && strchr(LETTERS DIGITS, *text) &&
         strlen(text) <= LONGEST_LABEL;
}

static bool is_version(const char *text) {
  return made_of(text, VERSION_CHARACTERS) && strchr(DIGITS, *text);
}

static void read_compilers(struct experiment *experiment, const struct entry *entry, bool in_file) {
  struct list words = words_of(entry->value);
  if (words.count == 0 || words.count > MAX_COMPILERS)
    die("%s: name 1 to %d compilers, such as 4.14, 5.3", entry->where, MAX_COMPILERS);
  for (size_t i = 0; i < words.count; i++) {
    char *rest = copy(words.items[i]);
    const char *label = strchr(rest, '=') ? strsep(&rest, "=") : NULL;
    const char *source = rest;
    if (label && !is_label(label))
      die("%s: '%.60s' cannot label a compiler: use up to %d letters, digits and _.+~-, and start "
          "with a letter or digit",
          entry->where, label, LONGEST_LABEL);
    bool is_path = strchr(source, '/') != NULL;
    if (is_path && in_file)
      source = experiment_relative(experiment, source);
    if (!is_path && !is_version(source))
      die("%s: '%.60s' is not a version of OCaml; choose 4.14, 5.3, that of an opam switch, or a "
          "path with a '/'",
          entry->where, source);
    if (list_index(&words, words.items[i]) == i)
      *PUSH(experiment->compilers, experiment->compiler_count) = (struct pair){label, source};
  }
}

/* The option if it was given, else the file's entry, else the default, which may be NULL. */
static struct entry choice(const struct section *header, const char *key, const char *option,
                           const char *otherwise) {
  if (option)
    return (struct entry){key, option, format("--%s", key)};
  const struct entry *entry = section_entry(header, key);
  return entry ? *entry : (struct entry){key, otherwise, "the default"};
}

static long long integer(struct entry entry, long long least, long long most, long long otherwise) {
  return entry.value ? require_integer(entry.where, entry.key, entry.value, least, most)
                     : otherwise;
}

static size_t one_of(struct entry entry, struct list choices) {
  return require_known(entry.where, entry.key, entry.value, &choices);
}

static enum pass metric_of(const struct section *header, const char *option) {
  struct list metrics = LIST(pass_names[PASS_TIME], pass_names[PASS_INSTRUCTIONS]);
  return one_of(choice(header, "metric", option, "time"), metrics);
}

/* The file's rounds suit the file's metric, and whoever asks for a number gets that number. */
static void read_rounds(struct experiment *experiment, const struct section *header,
                        const struct request *request) {
  static const struct section none = {0};
  struct plan *plan = &experiment->plan;
  bool has_other_metric = plan->metric != metric_of(header, NULL);
  experiment->rounds_are_fixed = request->rounds || has_other_metric;
  const struct section *file = experiment->rounds_are_fixed ? &none : header;
  int usual = plan->metric == PASS_INSTRUCTIONS ? INSTRUCTION_ROUNDS : TIME_ROUNDS;
  plan->rounds = integer(choice(file, "rounds", request->rounds, NULL), 1, MAX_ROUNDS, usual);
  struct entry most = choice(file, "most_rounds", request->most_rounds, NULL);
  experiment->most_rounds = integer(most, plan->rounds, MAX_ROUNDS, 0);
  const struct entry *limit = section_entry(header, "most_seconds");
  experiment->most_seconds = INFINITY;
  if (limit && !request->most_rounds)
    experiment->most_seconds = require_positive(limit->where, limit->key, limit->value);
}

static long long timeout_ms_of(const struct section *header, const struct request *request,
                               enum pass metric) {
  struct entry timeout = choice(header, "timeout", request->timeout, NULL);
  double seconds = TIMEOUT;
  if (timeout.value)
    seconds = require_positive(timeout.where, "timeout", timeout.value);
  double milliseconds = fmin(seconds, 1e9) * 1000;
  if (metric == PASS_INSTRUCTIONS && !request->timeout)
    milliseconds *= CACHEGRIND_SLOWDOWN;
  return (long long)ceil(milliseconds);
}

static void read_measures(struct experiment *experiment, const struct section *header,
                          const struct request *request) {
  struct plan *plan = &experiment->plan;
  plan->metric = metric_of(header, request->metric);
  plan->method = one_of(choice(header, "method", request->method, "auto"), list_of(method_names));
  plan->seed = integer(choice(header, "seed", request->seed, NULL), 0, INT_MAX, 1);
  read_rounds(experiment, header, request);
  long long usual_layouts = MIN(2 * plan->rounds, USUAL_LAYOUTS);
  plan->layouts = integer(choice(header, "layouts", NULL, NULL), 1, MAX_LAYOUTS, usual_layouts);
  plan->timeout_ms = timeout_ms_of(header, request, plan->metric);
  if (plan->metric == PASS_INSTRUCTIONS) {
    plan->method = METHOD_SEQUENTIAL;
    plan->layouts = 1;
  }
}

/* The runtime reads CAMLRUNPARAM only in want of the other. */
static const char *runtime_parameters(void) {
  const char *value = getenv("OCAMLRUNPARAM");
  if (!value)
    value = getenv("CAMLRUNPARAM");
  if (value && !is_utf8(value))
    die("OCAMLRUNPARAM is not UTF-8 text");
  return value ? value : "";
}

/* A group could be called [claim 1] or [figure 3] before such sections had a meaning. */
static bool is_for_analysis(const struct section *section) {
  if (!section_subject(section, "claim") && !section_subject(section, "figure"))
    return false;
  return section_entry(section, "test") || section_entry(section, "along") ||
         !section_entry(section, "workload");
}

struct experiment experiment_read(const struct request *request) {
  const char *path = find_file(request), *file = basename(path);
  struct experiment experiment = {.path = path,
                                  .name = format("%.*s", (int)strcspn(file, "."), file)};
  struct plan *plan = &experiment.plan;
  struct sections sections = read_sections(path);
  struct section header = {0};
  for (size_t i = 0; i < sections.count; i++)
    if (strcasecmp(sections.items[i].name, "experiment") == 0)
      header = sections.items[i];
    else if (is_for_analysis(&sections.items[i]))
      *PUSH(plan->claims.items, plan->claims.count) = sections.items[i];
    else
      *PUSH(experiment.groups.items, experiment.groups.count) = sections.items[i];

  struct list keys = LIST(KEYS);
  for (size_t i = 0; i < header.count; i++)
    require_known(header.entries[i].where, "key", header.entries[i].key, &keys);
  experiment.title = choice(&header, "title", NULL, "").value;
  experiment.preset = choice(&header, "profile", NULL, "").value;
  if (section_entry(&header, "profile"))
    one_of(*section_entry(&header, "profile"), LIST(PRESETS));
  plan->study = choice(&header, "study", NULL, "").value;
  plan->ocamlrunparam = runtime_parameters();
  read_measures(&experiment, &header, request);

  struct entry compilers = choice(&header, "ocaml", request->ocaml, getenv("OCAML"));
  bool in_file = !request->ocaml && section_entry(&header, "ocaml");
  if (in_file || (compilers.value && *compilers.value))
    read_compilers(&experiment, &compilers, in_file);
  else
    *PUSH(experiment.compilers, experiment.compiler_count) = (struct pair){NULL, ""};
  return experiment;
}
