#include "driver/plan/plan.h"

static bool in_preset(const struct section *section, const char *preset) {
  const struct entry *entry = section_entry(section, "profile");
  struct list valid = LIST(PRESETS);
  struct list named = entry ? known_names(entry->where, "profile", entry->value, &valid) : valid;
  return list_has(&named, preset);
}

/* A workload that has no group for a wide preset brings those for the narrow one. Asked for by
   name, it also does the reverse. */
static const char *fallback_of(const char *preset, bool by_name) {
  static const struct {
    const char *narrow, *wide;
  } pairs[] = {{"default", "full"}, {"paper", "large"}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    if (same(preset, pairs[i].wide))
      return pairs[i].narrow;
    if (by_name && same(preset, pairs[i].narrow))
      return pairs[i].wide;
  }
  return preset;
}

static void add_preset(struct sections *sections, const char *preset,
                       const struct workload *workload, bool by_name) {
  char *path = format("%s/cases.ini", workload->folder);
  struct section with_defaults = {.name = workload->name, .where = path};
  struct sections cases =
      file_exists(path) ? read_sections(path) : (struct sections){&with_defaults, 1};
  bool has_its_own = false;
  for (size_t i = 0; i < cases.count; i++)
    if (section_entry(&cases.items[i], "profile") && in_preset(&cases.items[i], preset))
      has_its_own = true;
  if (!has_its_own)
    preset = fallback_of(preset, by_name);
  for (size_t i = 0; i < cases.count; i++) {
    section_set(&cases.items[i], "workload", workload->name, cases.items[i].where);
    if (in_preset(&cases.items[i], preset))
      *PUSH(sections->items, sections->count) = cases.items[i];
  }
}

/* A section named after a workload need not name it again. */
static const char *workload_of(struct section *section, const struct scope *scope) {
  const struct list *workloads = &scope->catalogue.workloads;
  const struct entry *entry = section_entry(section, "profile");
  if (entry)
    die("%s: `profile` belongs under [experiment], or in a workload's cases.ini", entry->where);
  if (!section_entry(section, "workload") && list_has(workloads, section->name))
    section_set(section, "workload", section->name, section->where);
  entry = section_entry(section, "workload");
  if (entry)
    return scope_workload(scope, entry->value, entry->where)->name;
  struct list names = LIST("experiment");
  list_extend(&names, workloads);
  die("%s: [%s] needs `workload = <name>`, unless you meant [%s]. Choose from: %s", section->where,
      section->name, nearest_name(section->name, &names), list_join(workloads, ", "));
}

static void apply_settings(struct section *section, const char *settings) {
  struct list pairs = list_split(settings ? settings : "", BLANKS);
  for (size_t i = 0; i < pairs.count; i++) {
    char *value = copy(pairs.items[i]), *key = strsep(&value, "=");
    if (!value)
      die("--set: expected KEY=VALUES without blanks, not '%.60s'", key);
    if (strcasecmp(key, "workload") == 0 || strcasecmp(key, "profile") == 0)
      die("--set: use --%s instead", key);
    section_set(section, key, value, "--set");
  }
}

/* A group passes over a variant that it cannot have, but some group must take it. */
static void require_settings_taken(struct groups groups, const char *settings) {
  for (const struct group *group = groups.items; group < groups.items + groups.count; group++)
    for (size_t i = 0; i < group->axis_count; i++)
      if (same(group->axes[i].key, VARIANT_KEY))
        return;
  if (settings && strcasestr(settings, VARIANT_KEY "="))
    die("--set: " VARIANT_KEY " picks the timed program, and each group has no time pass, or a "
        "build of its own");
}

struct groups groups_read(const struct experiment *experiment, const struct request *request,
                          const struct scope *scope) {
  bool by_name = scope->wanted.count > 0;
  const struct list *wanted = by_name ? &scope->wanted : &scope->catalogue.workloads;
  struct sections sections = {0};
  for (size_t i = 0; *experiment->preset && i < scope->workload_count; i++)
    if (list_has(wanted, scope->workloads[i].name))
      add_preset(&sections, experiment->preset, &scope->workloads[i], by_name);
  for (size_t i = 0; i < experiment->groups.count; i++)
    if (list_has(wanted, workload_of(&experiment->groups.items[i], scope)))
      *PUSH(sections.items, sections.count) = experiment->groups.items[i];

  struct groups groups = {0};
  for (size_t i = 0; i < sections.count; i++) {
    apply_settings(&sections.items[i], request->set);
    struct group group = group_read(&sections.items[i], experiment, scope);
    if (group.common.strategies.count > 0)
      *PUSH(groups.items, groups.count) = group;
  }
  if (groups.count == 0 && (request->workload || request->impl))
    die("%s has no case for these workloads and strategies", experiment->path);
  if (groups.count == 0)
    die("%s has no case: add a section such as [%s]", experiment->path, wanted->items[0]);
  require_settings_taken(groups, request->set);
  return groups;
}

static void add_cases(struct plan *plan, const struct group *group, const char *ocaml,
                      struct map *origins) {
  for (size_t i = 0; i < (size_t)group_case_count(group); i++) {
    struct run_case c = group_case(group, i);
    c.ocaml = ocaml;
    if (plan->toolchain_count > 1)
      list_add(&c.swept, "ocaml");
    const char *identity = case_identity(&c), *origin = map_get(origins, identity);
    if (origin)
      die("%s: %s has a case '%s' already, from %s; rename this section", group->where, c.workload,
          c.label, origin);
    map_set(origins, identity, group->where);
    *PUSH(plan->cases, plan->case_count) = c;
  }
}

struct plan groups_plan(struct groups groups, const struct experiment *experiment,
                        const struct scope *scope, struct toolchain *toolchains,
                        size_t toolchain_count) {
  struct plan plan = experiment->plan;
  plan.toolchains = toolchains;
  plan.toolchain_count = toolchain_count;
  plan.shared_rounds = true;
  double cases = 0, samples = 0;
  for (const struct group *group = groups.items; group < groups.items + groups.count; group++) {
    double its_cases = group_case_count(group) * (double)toolchain_count;
    samples += its_cases * (double)case_sample_count(&group->common);
    cases += its_cases;
    if (cases > MAX_CASES)
      die("%s: [%s] takes the plan to %.15g cases, past the limit of %d", group->where,
          group->common.group, cases, MAX_CASES);
    if (!plan_workload(&plan, group->common.workload))
      *PUSH(plan.workloads, plan.workload_count) =
          *scope_workload(scope, group->common.workload, NULL);
  }
  if (samples > MAX_SAMPLES)
    die("%s: the plan has %.15g samples, past the limit of %d", experiment->path, samples,
        MAX_SAMPLES);
  struct map origins = {0};
  for (size_t i = 0; i < toolchain_count; i++)
    for (size_t j = 0; j < groups.count; j++)
      add_cases(&plan, &groups.items[j], toolchains[i].label, &origins);
  plan_index(&plan);
  plan_describe(&plan);
  return plan;
}

void plan_keep_job(struct plan *plan, size_t job) {
  for (size_t i = 0; i < plan->toolchain_count; i++)
    plan->cases[i] = plan->cases[job + i * plan_job_count(plan)];
  plan->case_count = plan->toolchain_count;
  plan_index(plan);
}
