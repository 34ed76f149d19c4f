#include "driver/plan/plan.h"

#define OWN_KEYS                                                                                   \
  "workload", "title", "strategies", "baseline", "passes", "counters", "probe_rounds", "figure",   \
      "stop_after", "timed_rounds", "check_turns", "turn_ms"

struct list group_keys(const struct catalogue *catalogue) {
  struct list keys = LIST(OWN_KEYS, VARIANT_KEY, GC_SETTINGS);
  for (size_t i = 0; i < catalogue->parameters.count; i++)
    list_add_format(&keys, "build.%s", catalogue->parameters.items[i]);
  return keys;
}

static struct entry entry_or(const struct section *section, const char *key,
                             const char *otherwise) {
  const struct entry *entry = section_entry(section, key);
  return entry ? *entry : (struct entry){key, otherwise, section->where};
}

/* --impl replaces the group's list, but overrules neither a `-name` nor `only_if_listed`. */
static struct list rivals_of(struct entry entry, const struct workload *workload,
                             const struct scope *scope) {
  const struct catalogue *catalogue = &scope->catalogue;
  struct list words = words_of(entry.value), valid = LIST("all", CONTROL);
  struct list listed = {0}, barred = LIST("all", CONTROL), wanted = {0}, rivals = {0};
  list_extend(&valid, &scope->runnable);
  if (words.count == 0)
    require_known(entry.where, "strategy", "", &valid);
  for (size_t i = 0; i < words.count; i++) {
    bool is_barred = words.items[i][0] == '-';
    const char *name = is_barred ? words.items[i] + 1 : words.items[i];
    require_known(entry.where, "strategy", name, &valid);
    list_add_new(is_barred ? &barred : &listed, name);
  }
  for (size_t i = 0; i < scope->if_listed.count; i++)
    if (!list_has(&listed, scope->if_listed.items[i]))
      list_add(&barred, scope->if_listed.items[i]);

  if (scope->chosen.count == 0 && (listed.count == 0 || list_has(&listed, "all"))) {
    /* A workload takes a strategy as its baseline when it needs what only strategies have. */
    if (!*workload->baseline || list_has(&catalogue->baselines, workload->baseline))
      list_extend(&wanted, &catalogue->baselines);
    list_extend(&wanted, &catalogue->strategies);
  }
  list_extend(&wanted, scope->chosen.count ? &scope->chosen : &listed);
  list_extend(&wanted, &scope->outsiders);
  for (size_t i = 0; i < wanted.count; i++)
    if (!list_has(&barred, wanted.items[i]))
      list_add_new(&rivals, wanted.items[i]);
  return rivals;
}

static void read_strategies(struct run_case *c, const struct section *section, bool timed,
                            const struct scope *scope) {
  const struct workload *workload = scope_workload(scope, c->workload, NULL);
  const char *usual = *workload->baseline ? workload->baseline : scope->runnable.items[0];
  struct entry baseline = entry_or(section, "baseline", usual);
  require_known(baseline.where, "baseline", baseline.value, &scope->runnable);
  c->baseline = baseline.value;
  struct list rivals =
      rivals_of(entry_or(section, "strategies", workload->strategies), workload, scope);
  if (rivals.count == 0)
    return;
  c->strategies = LIST(c->baseline);
  if (timed)
    list_add(&c->strategies, CONTROL);
  for (size_t i = 0; i < rivals.count; i++)
    list_add_new(&c->strategies, rivals.items[i]);
}

/* Of a key that is "yes" unless the group says otherwise. */
static bool says_yes(const struct section *section, const char *key) {
  struct entry entry = entry_or(section, key, "yes");
  return require_yes_or_no(&entry);
}

static void read_passes(struct run_case *c, const struct section *section,
                        const struct experiment *experiment) {
  struct list valid = LIST("time", "probe", "breakdown");
  struct entry entry = entry_or(section, "passes", "time, probe");
  struct list passes = known_names(entry.where, "pass", entry.value, &valid);
  entry = entry_or(section, "timed_rounds", format("%lld", experiment->plan.rounds));
  int rounds = require_integer(entry.where, entry.key, entry.value, 1, MAX_ROUNDS);
  if (experiment->rounds_are_fixed)
    rounds = (int)experiment->plan.rounds;
  if (list_has(&passes, "time")) {
    c->rounds[experiment->plan.metric] = rounds;
    c->most_rounds = experiment->most_rounds >= 2 * rounds ? experiment->most_rounds : 0;
  }
  entry = entry_or(section, "probe_rounds", "1");
  int probe_rounds = require_integer(entry.where, entry.key, entry.value, 1, MAX_ROUNDS);
  c->rounds[PASS_PROBE] = list_has(&passes, "probe") ? probe_rounds : 0;
  c->rounds[PASS_BREAKDOWN] = list_has(&passes, "breakdown") ? 1 : 0;
  c->probe_variant = says_yes(section, "counters") ? "stats" : "probe";
}

static void read_turns(struct run_case *c, const struct section *section,
                       const struct scope *scope) {
  /* A group's word holds for the strategies that it knows. */
  c->trusts_turns = !says_yes(section, "check_turns") && scope->outsiders.count == 0;
  /* Each turn begins by refilling the caches. For a program that needs much of them, shorter turns
     than the usual ones pull every ratio towards 1. */
  struct entry entry = entry_or(section, "turn_ms", "25");
  c->turn_seconds = (double)require_integer(entry.where, entry.key, entry.value, 1, 1000) / 1000;
}

static void read_stop(struct run_case *c, struct entry entry, const struct scope *scope) {
  struct list words = list_split(entry.value, "*" BLANKS);
  if (same(entry.value, "never"))
    return;
  if (words.count != 2 || !read_number(words.items[0], &c->stop_factor) || c->stop_factor < 1)
    die("%s: stop_after takes `never`, or FACTOR * STRATEGY with a factor from 1 up", entry.where);
  c->stop_rival = words.items[1];
  require_known(entry.where, "strategy", c->stop_rival, &scope->runnable);
}

/* 32,768 is two values, and is also how many people write one. */
static void validate_commas(const struct entry *entry, const char *key, bool is_valid_list) {
  const char *number = grouped_number(entry->value);
  if (!number)
    return;
  const char *advice = format("%s: %s: '%s' is ambiguous, since a comma separates values. Write "
                              "thousands with '_', and a blank after the commas of a list",
                              entry->where, key, number);
  if (!same(number, entry->value) || same(key, "gc.minor_heap"))
    die("%s", advice);
  if (is_valid_list && !after(entry->where, "--"))
    warning("%s. It is read as a list", advice);
}

static struct axis read_axis(const struct entry *entry, const struct catalogue *catalogue) {
  struct axis axis = {.key = entry->key, .where = entry->where};
  struct list keys = group_keys(catalogue), variants = LIST("lto", "call");
  if (!is_workload_option(entry->key)) {
    axis.key = nearest_name(entry->key, &keys);
    if (strcasecmp(axis.key, entry->key) != 0)
      require_known(entry->where, "key", entry->key, &keys);
  }
  const char *error = read_values(entry->value, &axis.values);
  validate_commas(entry, axis.key, !error);
  if (error)
    die("%s: %s: %s", entry->where, axis.key, error);
  int least = gc_letter(axis.key) ? 1 : 0;
  for (size_t i = 0; i < axis.values.count; i++)
    if (same(axis.key, VARIANT_KEY))
      require_known(entry->where, "variant", axis.values.items[i], &variants);
    else if (!is_workload_option(axis.key))
      require_integer(entry->where, axis.key, axis.values.items[i], least, INT_MAX);
  return axis;
}

/* Only timed programs of our own build come in variants. --set is for every group, so it passes
   over the others. */
static void read_setting(struct group *group, const struct entry *entry, bool has_variants,
                         const struct catalogue *catalogue) {
  struct axis axis = read_axis(entry, catalogue);
  if (has_variants || !same(axis.key, VARIANT_KEY))
    *PUSH(group->axes, group->axis_count) = axis;
  else if (!same(entry->where, "--set"))
    die("%s: " VARIANT_KEY " picks the timed program, and this group has no time pass, or a build "
        "of its own",
        entry->where);
}

struct group group_read(const struct section *section, const struct experiment *experiment,
                        const struct scope *scope) {
  struct group group = {.where = section->where,
                        .common = {.workload = entry_or(section, "workload", "").value,
                                   .group = section->name,
                                   .title = entry_or(section, "title", "").value,
                                   .variant = "lto",
                                   .stop_rival = ""}};
  struct run_case *c = &group.common;
  read_passes(c, section, experiment);
  bool timed = c->rounds[experiment->plan.metric] > 0;
  read_strategies(c, section, timed, scope);
  const struct workload *workload = scope_workload(scope, c->workload, NULL);
  read_turns(c, section, scope);
  read_stop(c, entry_or(section, "stop_after", workload->stop_after), scope);
  /* A workload's cases.ini has `profile`, which has done its job by now. */
  struct list own_keys = LIST(OWN_KEYS, "profile");
  for (const struct entry *entry = section->entries; entry < section->entries + section->count;
       entry++)
    if (same(entry->key, "figure"))
      c->tags = known_names(entry->where, "figure", entry->value, &scope->figures);
    else if (!list_has(&own_keys, entry->key))
      read_setting(&group, entry, timed && !workload->supplier, &scope->catalogue);
  if (workload->supplier && c->rounds[PASS_BREAKDOWN])
    die("%s: %s has a build of its own, and so no breakdown; try `rootbench profile`", group.where,
        c->workload);
  if (workload->supplier)
    workload->supplier->fit(workload, &group, scope);
  return group;
}

double group_case_count(const struct group *group) {
  double count = 1;
  for (size_t i = 0; i < group->axis_count; i++)
    count *= (double)group->axes[i].values.count;
  return count;
}

struct run_case group_case(const struct group *group, size_t index) {
  struct run_case c = group->common;
  struct list label = LIST(c.group), params = {0};
  /* The last setting changes fastest. */
  size_t stride = (size_t)group_case_count(group);
  for (const struct axis *axis = group->axes; axis < group->axes + group->axis_count; axis++) {
    stride /= axis->values.count;
    const char *value = axis->values.items[index / stride % axis->values.count];
    *PUSH(c.settings, c.setting_count) = (struct pair){axis->key, value};
    if (axis->values.count > 1) {
      list_add(&c.swept, axis->key);
      list_add_format(&label, "%s=%s", axis->key, value);
    }
    if (same(axis->key, VARIANT_KEY))
      c.variant = value;
    else if (after(axis->key, "build."))
      list_add_format(&params, "%s=%s", after(axis->key, "build."), value);
  }
  c.label = list_join(&label, " ");
  c.params = list_join(&params, " ");
  return c;
}
