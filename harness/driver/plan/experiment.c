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
  struct list profiles = LIST(PROFILES), shipped = shipped_experiments();
  const char *name = request->experiment;
  if (request->profile && name)
    die("give a profile or an experiment, not both; `profile = %s` under [experiment] adds that "
        "profile's cases to a file",
        request->profile);
  if (!name) {
    name = request->profile ? request->profile : "default";
    require_known(NULL, "profile", name, &profiles);
  } else if (!list_has(&shipped, name)) {
    if (!file_exists(name) && !strpbrk(name, "./"))
      require_known(NULL, "experiment", name, &shipped);
    return name;
  }
  return format("%s/%s.ini", shipped_folder(), name);
}

const char *experiment_relative(const struct experiment *experiment, const char *path) {
  const char *file = experiment->path;
  return strchr("/~", *path) ? path : format("%.*s%s", (int)(basename(file) - file), file, path);
}

static void read_compilers(struct experiment *experiment, const struct entry *entry, bool in_file) {
  struct list words = words_of(entry->value);
  if (words.count == 0 || words.count > MAX_COMPILERS)
    die("%s: name 1 to %d compilers, such as 4.14, 5.3", entry->where, MAX_COMPILERS);
  for (size_t i = 0; i < words.count; i++) {
    char *rest = copy(words.items[i]);
    const char *label = strchr(rest, '=') ? strsep(&rest, "=") : NULL, *source = rest;
    if (label && (!made_of(label, VERSION_CHARACTERS "_") || !strchr(LETTERS DIGITS, *label) ||
                  strlen(label) > LONGEST_LABEL))
      die("%s: '%.60s' cannot label a compiler: use up to %d letters, digits and _.+~-, and start "
          "with a letter or digit",
          entry->where, label, LONGEST_LABEL);
    if (strchr(source, '/'))
      source = in_file ? experiment_relative(experiment, source) : source;
    else if (!made_of(source, VERSION_CHARACTERS) || !strchr(DIGITS, *source))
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

static void read_measures(struct experiment *experiment, const struct section *header,
                          const struct request *request) {
  struct plan *plan = &experiment->plan;
  struct list metrics = LIST(pass_names[PASS_TIME], pass_names[PASS_INSTRUCTIONS]);
  plan->metric = one_of(choice(header, "metric", request->metric, "time"), metrics);
  bool counts = plan->metric == PASS_INSTRUCTIONS;
  enum method method =
      one_of(choice(header, "method", request->method, "auto"), list_of(method_names));
  plan->method = counts ? METHOD_SEQUENTIAL : method;
  plan->seed = integer(choice(header, "seed", request->seed, NULL), 0, INT_MAX, 1);

  /* The file's rounds suit the file's metric, and whoever asks for a number gets that number. */
  bool suits = plan->metric == one_of(choice(header, "metric", NULL, "time"), metrics);
  const struct section *none = &(struct section){0};
  plan->rounds = integer(choice(suits ? header : none, "rounds", request->rounds, NULL), 1,
                         MAX_ROUNDS, counts ? INSTRUCTION_ROUNDS : TIME_ROUNDS);
  experiment->rounds_are_fixed = request->rounds || !suits;
  struct entry most =
      choice(suits && !request->rounds ? header : none, "most_rounds", request->most_rounds, NULL);
  experiment->most_rounds = integer(most, plan->rounds, MAX_ROUNDS, 0);
  struct entry limit = choice(request->most_rounds ? none : header, "most_seconds", NULL, NULL);
  experiment->most_seconds =
      limit.value ? require_positive(limit.where, limit.key, limit.value) : INFINITY;
  long long layouts = integer(choice(header, "layouts", NULL, NULL), 1, MAX_LAYOUTS,
                              MIN(2 * plan->rounds, USUAL_LAYOUTS));
  plan->layouts = counts ? 1 : layouts;

  struct entry timeout = choice(header, "timeout", request->timeout, NULL);
  double seconds =
      timeout.value ? require_positive(timeout.where, "timeout", timeout.value) : TIMEOUT;
  plan->timeout_ms =
      ceil(fmin(seconds, 1e9) * 1000 * (counts && !request->timeout ? CACHEGRIND_SLOWDOWN : 1));
}

/* The runtime reads CAMLRUNPARAM only in want of the other. */
static const char *runtime_parameters(void) {
  const char *value = getenv("OCAMLRUNPARAM") ? getenv("OCAMLRUNPARAM") : getenv("CAMLRUNPARAM");
  if (value && !is_utf8(value))
    die("OCAMLRUNPARAM is not UTF-8 text");
  return value ? value : "";
}

/* A group could be called [claim 1] or [figure 3] before such sections had a meaning. */
static bool is_for_analysis(const struct section *section) {
  return (section_subject(section, "claim") || section_subject(section, "figure")) &&
         (section_entry(section, "test") || section_entry(section, "along") ||
          !section_entry(section, "workload"));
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
  experiment.profile = choice(&header, "profile", NULL, "").value;
  if (section_entry(&header, "profile"))
    one_of(*section_entry(&header, "profile"), LIST(PROFILES));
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
