/* A name that matches nothing would select every case or none, and so change a verdict unseen. The
   command line may narrow a run, so a name that the source tree has is no fault. */
#include "driver/analyse/analysis.h"

#define CONDITION_KEYS "where", "prefer", "needs", "dashed_where"

struct vocabulary {
  struct list workloads, groups, tags, strategies, settings, metrics;
  struct list folders; /* of the workloads */
  struct pair *values; /* a setting, and what some group or case sets it to */
  size_t value_count;
};

/* Keys such as `passes` say how a group runs, and are no settings. */
static void add_groups(struct vocabulary *known, struct sections groups) {
  struct list keys = group_keys(&(struct catalogue){0});
  for (const struct section *group = groups.items; group < groups.items + groups.count; group++) {
    list_add_new(&known->groups, group->name);
    for (const struct entry *e = group->entries; e < group->entries + group->count; e++)
      if (strchr(e->key, '.') || !(list_has(&keys, e->key) || same(e->key, "profile"))) {
        list_add_new(&known->settings, e->key);
        *PUSH(known->values, known->value_count) = (struct pair){e->key, e->value};
      }
  }
}

/* Of the workloads that the clause names, or else of all. */
static struct vocabulary vocabulary_of(const struct plan *plan, struct sections groups,
                                       const struct list *chosen) {
  const char *home = home_directory();
  struct vocabulary known = {.workloads = names_in(format("%s/workloads", home), ""),
                             .strategies = names_in(format("%s/impl/strategies", home), ""),
                             .settings = LIST("workload", "group", "ocaml", GC_SETTINGS)};
  struct list baselines = names_in(format("%s/harness/probe/roots", home), ".ini");
  list_extend(&known.strategies, &baselines);
  add_groups(&known, groups);
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    list_add_new(&known.workloads, c->workload);
    list_add_new(&known.groups, c->group);
    for (size_t i = 0; i < c->strategies.count; i++)
      list_add_new(&known.strategies, c->strategies.items[i]);
    for (size_t i = 0; i < c->setting_count; i++) {
      list_add_new(&known.settings, recased(c->settings[i].key, tolower));
      *PUSH(known.values, known.value_count) = c->settings[i];
    }
  }
  const struct list *workloads = chosen->count ? chosen : &known.workloads;
  for (size_t w = 0; w < workloads->count; w++) {
    const char *name = workloads->items[w];
    const struct workload *planned = plan_workload(plan, name);
    const char *folder =
        planned && planned->folder ? planned->folder : format("%s/workloads/%s", home, name);
    struct workload workload = planned ? *planned : workload_read(name, NULL);
    list_add(&known.folders, folder);
    list_extend(&known.tags, &workload.figures);
    for (size_t i = 0; i < workload.metric_count; i++)
      list_add_new(&known.metrics, workload.metrics[i].name);
    if (folder_has(folder, "cases.ini"))
      add_groups(&known, read_sections(format("%s/cases.ini", folder)));
  }
  struct list usual = LIST("time", "instructions", "peak_memory", "pause_max");
  list_extend(&known.metrics, &usual);
  return known;
}

/* A workload need not declare its options and metrics, so its source is the last place to look. */
static bool is_in_source(const struct vocabulary *known, const char *name) {
  struct list argv =
      LIST("grep", "-r", "-q", "-F", "-e", format("\"%s\"", name), "--", "/dev/null");
  list_extend(&argv, &known->folders);
  struct outcome search = process_run((struct process){.argv = argv});
  return outcome_ok(&search);
}

static void validate_setting(const struct vocabulary *known, const char *where, const char *name) {
  name = recased(name, tolower);
  if (!list_has(&known->settings, name) && !is_in_source(known, name))
    require_known(where, "setting", name, &known->settings);
}

/* "pause" for "pause_p99"; NULL for a name that is not like a figure of a histogram. */
static const char *histogram_of(const char *metric) {
  struct list figures = LIST("_count", "_mean", "_p50", "_p99", "_p999", "_max");
  const char *end = strrchr(metric, '_');
  if (!end || !list_has(&figures, end))
    return NULL;
  return format("%.*s", (int)(end - metric), metric);
}

static bool is_metric(const struct vocabulary *known, const char *name) {
  if (is_common_metric(name) || list_has(&known->metrics, name) || strchr(name, '*'))
    return true;
  const char *histogram = histogram_of(name);
  if (histogram && (look_for(histogram_looks, histogram) || is_in_source(known, histogram)))
    return true;
  return is_in_source(known, name);
}

static void validate_metric(const struct vocabulary *known, const char *where, const char *name) {
  if (!is_metric(known, name))
    die("%s: unknown metric '%s'; did you mean '%s'? For a workload's own, add [metric %s] to its "
        "workload.ini",
        where, name, nearest_name(name, &known->metrics), name);
}

static void validate_settings_and_metrics(const struct entry *entry,
                                          const struct vocabulary *known) {
  struct list condition_keys = LIST(CONDITION_KEYS), setting_keys = LIST("greatest", "along");
  struct list metric_keys = LIST("metric", "x_metric", "at_equal");
  if (list_has(&condition_keys, entry->key)) {
    struct conditions read = conditions_read(entry, "");
    for (size_t i = 0; i < read.count; i++)
      validate_setting(known, entry->where, read.items[i].left);
  } else if (list_has(&setting_keys, entry->key) && *entry->value) {
    validate_setting(known, entry->where, entry->value);
  } else if (list_has(&metric_keys, entry->key)) {
    struct list metrics = words_of(entry->value);
    for (size_t i = 0; i < metrics.count; i++)
      validate_metric(known, entry->where, metrics.items[i]);
  }
}

/* Each number comes out in one spelling. */
static void add_values(struct list *values, const char *text) {
  struct list read = {0};
  read_values(text, &read);
  for (size_t i = 0; i < read.count; i++)
    list_add_new(values, read.items[i]);
}

static struct list values_of(const struct vocabulary *known, const char *setting) {
  struct list values = {0};
  if (strcasecmp(setting, "workload") == 0)
    return known->workloads;
  if (strcasecmp(setting, "group") == 0)
    return known->groups;
  for (size_t i = 0; i < known->value_count; i++)
    if (strcasecmp(known->values[i].key, setting) == 0)
      add_values(&values, known->values[i].value);
  return values;
}

/* The command line may change numbers and compilers, so one that no case has is only doubtful. */
static void validate_value(const struct vocabulary *known, const struct plan *plan,
                           const char *where, struct condition condition) {
  const char *value = condition.right;
  struct list values = values_of(known, condition.left), answers = LIST("yes", "no");
  if (strpbrk(condition.relation, "<>"))
    return;
  double number;
  if (strcasecmp(condition.left, "ocaml") == 0) {
    if (!plan_toolchain(plan, value))
      warning("%s: the run has no compiler '%s'", where, value);
  } else if (read_number(value, &number)) {
    size_t count = values.count;
    add_values(&values, value);
    if (values.count > count)
      warning("%s: no case has %s = %s", where, condition.left, value);
  } else if (!is_in_source(known, value) && !list_has(&answers, value)) {
    require_known(where, format("value of %s", condition.left), value, &values);
  }
}

static void validate_values(const struct vocabulary *known, const struct plan *plan,
                            const struct section *section) {
  for (const char **key = LIST(CONDITION_KEYS).items; *key; key++) {
    const struct entry *entry = section_entry(section, *key);
    struct conditions read = conditions_read(entry, "");
    for (size_t i = 0; i < read.count; i++)
      validate_value(known, plan, entry->where, read.items[i]);
  }
}

static void validate_words(const struct clause *clause, const char *key, const char *kind,
                           const struct list *known) {
  const struct entry *entry = section_entry(clause->section, key);
  if (entry && *entry->value)
    known_names(entry->where, kind, entry->value, known);
}

static void validate_side(const struct vocabulary *known, const struct plan *plan,
                          const struct section *section, struct side side) {
  require_known(section_entry(section, "test")->where, "strategy", side.strategy,
                &known->strategies);
  if (*side.ocaml && !plan_toolchain(plan, side.ocaml))
    warning("%s: the run has no compiler '%s', so this claim will be untested", section->where,
            side.ocaml);
}

static void validate_claim(const struct vocabulary *known, const struct plan *plan,
                           const struct claim *claim) {
  for (size_t i = 0; i < claim->test_count; i++) {
    validate_side(known, plan, claim->section, claim->tests[i].over);
    validate_side(known, plan, claim->section, claim->tests[i].under);
  }
}

/* A study's file is spared these, since it may be about strategies and workloads from outside. */
static void validate_own(const struct study *study, const struct plan *plan,
                         const struct clause *clause, struct vocabulary known) {
  const struct section *section = clause->section;
  validate_values(&known, plan, section);
  validate_words(clause, "workload", "workload", &known.workloads);
  validate_words(clause, "group", "group", &known.groups);
  validate_words(clause, "figure", "tag", &known.tags);
  validate_words(clause, "strategies", "strategy", &known.strategies);
  validate_words(clause, "dashed", "strategy", &known.strategies);
  for (size_t i = 0; i < study->claim_count; i++)
    if (study->claims[i].section == section)
      validate_claim(&known, plan, &study->claims[i]);
  list_add(&known.strategies, "baseline");
  validate_words(clause, "relative_to", "strategy", &known.strategies);
  struct sweep cases = select_cases(&clause->cases, plan, NULL);
  if (cases.count == 0)
    warning("%s: no case of the run fits [%s]", section->where, section->name);
  else if (*clause->cases.greatest && isnan(case_number(cases.cases[0], clause->cases.greatest)))
    die("%s: no case that [%s] selects gives '%s' a number, so none has the greatest",
        section->where, section->name, clause->cases.greatest);
}

void study_validate(const struct study *study, const struct plan *plan,
                    const struct sections *groups) {
  if (groups && *plan->study) {
    struct list studies = names_in(format("%s/harness/studies", home_directory()), ".ini");
    known_names("the key study", "study", plan->study, &studies);
  }
  for (size_t n = 0; n < study->clause_count; n++) {
    const struct clause *clause = &study->clauses[n];
    bool is_own = !*clause->source;
    struct selection wide = clause->cases;
    wide.where.count = 0;
    if (is_own && !groups)
      continue;
    if (!is_own && select_cases(&wide, plan, NULL).count == 0)
      continue;
    struct vocabulary known =
        vocabulary_of(plan, groups ? *groups : (struct sections){0}, &wide.workloads);
    for (size_t i = 0; i < clause->section->count; i++)
      validate_settings_and_metrics(&clause->section->entries[i], &known);
    if (is_own)
      validate_own(study, plan, clause, known);
  }
}
