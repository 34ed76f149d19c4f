#include "driver/plan/group.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"
#include "driver/plan/values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define OWN_KEYS                                                                                   \
  "workload", "title", "strategies", "baseline", "passes", "counters", "probe_rounds", "figure"
#define FIGURES "global_roots", "local_roots", "throughput", "overhead", "micro", "server", "census"
#define VARIANT_KEY "build.variant"

/* Only the workload that lists this baseline implements it. */
#define LOCAL "local"

static const struct {
  const char *key, *letter;
} gc_settings[] = {{"gc.minor_heap", "s"}, {"gc.space_overhead", "o"}};

const char *gc_letter(const char *key) {
  for (size_t i = 0; i < COUNT_OF(gc_settings); i++)
    if (same(gc_settings[i].key, key))
      return gc_settings[i].letter;
  return NULL;
}

bool is_workload_option(const char *key) { return !strchr(key, '.'); }

void group_keys(struct list *keys, const struct catalogue *catalogue) {
  struct list fixed = LIST(OWN_KEYS, VARIANT_KEY);
  list_extend(keys, &fixed);
  list_free(&fixed);
  for (size_t i = 0; i < COUNT_OF(gc_settings); i++)
    list_add(keys, gc_settings[i].key);
  for (size_t i = 0; i < catalogue->parameters.count; i++)
    list_add_format(keys, "build.%s", catalogue->parameters.items[i]);
}

struct list known_names(const char *where, const char *kind, const char *text,
                        const struct list *choices) {
  struct list names = list_split(text, "," BLANKS);
  if (names.count == 0)
    require_known(where, kind, "", choices);
  for (size_t i = 0; i < names.count; i++)
    require_known(where, kind, names.items[i], choices);
  return names;
}

static struct entry entry_or(const struct section *section, const char *key, char *otherwise) {
  const struct entry *entry = section_entry(section, key);
  return entry ? *entry : (struct entry){.value = otherwise, .where = section->where};
}

static const char *one_of(struct entry entry, const char *kind, const struct list *choices) {
  require_known(entry.where, kind, entry.value, choices);
  return entry.value;
}

/* --impl replaces the group's list, but overrules neither a `-name` nor the want of `local`. */
static struct list rivals_of(struct entry entry, const struct scope *scope) {
  struct list words = list_split(entry.value, "," BLANKS), listed = {0}, barred = {0}, rivals = {0};
  struct list valid = LIST("all", CONTROL), all = {0};
  list_extend(&valid, &scope->runnable);
  list_extend(&all, &scope->catalogue.baselines);
  list_extend(&all, &scope->catalogue.strategies);
  if (words.count == 0)
    require_known(entry.where, "strategy", "", &valid);
  for (size_t i = 0; i < words.count; i++) {
    const char *name = words.items[i] + (words.items[i][0] == '-');
    require_known(entry.where, "strategy", name, &valid);
    list_add_new(name == words.items[i] ? &listed : &barred, name);
  }
  if (!list_has(&listed, LOCAL))
    list_add(&barred, LOCAL);
  list_add(&barred, "all");
  list_add(&barred, CONTROL);

  struct list wanted = {0};
  if (scope->chosen.count == 0 && (listed.count == 0 || list_has(&listed, "all")))
    list_extend(&wanted, &all);
  list_extend(&wanted, scope->chosen.count ? &scope->chosen : &listed);
  list_extend(&wanted, &scope->externals);
  for (size_t i = 0; i < wanted.count; i++)
    if (!list_has(&barred, wanted.items[i]))
      list_add_new(&rivals, wanted.items[i]);
  return rivals;
}

static void choose_strategies(struct group *group, struct entry entry, const struct scope *scope) {
  struct list rivals = rivals_of(entry, scope);
  if (rivals.count > 0)
    list_add(&group->strategies, group->baseline);
  if (rivals.count > 0 && group->timed)
    list_add(&group->strategies, CONTROL);
  for (size_t i = 0; i < rivals.count; i++)
    list_add_new(&group->strategies, rivals.items[i]);
  list_free(&rivals);
}

static const char *spelled_as_known(const struct entry *entry, const struct catalogue *catalogue) {
  struct list keys = {0};
  group_keys(&keys, catalogue);
  const char *nearest = nearest_name(entry->key, &keys);
  if (strcasecmp(nearest, entry->key) != 0)
    require_known(entry->where, "key", entry->key, &keys);
  return nearest;
}

static struct setting read_setting(const struct entry *entry, const struct group *group,
                                   const struct catalogue *catalogue) {
  struct setting setting = {.key = entry->key, .where = entry->where};
  if (!is_workload_option(entry->key))
    setting.key = spelled_as_known(entry, catalogue);
  char *error = read_values(entry->value, &setting.values);
  if (error)
    die("%s: %s: %s", entry->where, setting.key, error);
  bool is_variant = same(setting.key, VARIANT_KEY);
  if (is_variant && !group->timed)
    die("%s: " VARIANT_KEY " picks the timed program, and this group has no time pass",
        entry->where);
  struct list variants = LIST("lto", "call");
  for (size_t i = 0; i < setting.values.count; i++) {
    const char *value = setting.values.items[i];
    if (is_variant)
      require_known(entry->where, "variant", value, &variants);
    else if (!is_workload_option(setting.key))
      require_integer(entry->where, setting.key, value, gc_letter(setting.key) ? 1 : 0, INT_MAX);
  }
  list_free(&variants);
  return setting;
}

static void read_passes(struct group *group, const struct section *section) {
  struct list valid = LIST("time", "probe"), answers = LIST("yes", "no");
  struct entry entry = entry_or(section, "passes", "time, probe");
  struct list passes = known_names(entry.where, "pass", entry.value, &valid);
  group->timed = list_has(&passes, "time");
  group->probed = list_has(&passes, "probe");
  group->counters = same(one_of(entry_or(section, "counters", "yes"), "answer", &answers), "yes");
  entry = entry_or(section, "probe_rounds", "1");
  group->probe_rounds = require_integer(entry.where, "probe_rounds", entry.value, 1, MAX_ROUNDS);
}

struct group group_read(const struct section *section, const struct scope *scope) {
  struct group group = {
      .name = section->name,
      .where = section->where,
      .title = entry_or(section, "title", "").value,
      .workload = section_entry(section, "workload")->value,
      .baseline = one_of(entry_or(section, "baseline", "ocaml"), "baseline", &scope->runnable),
      .settings = xcalloc(section->count, sizeof *group.settings),
  };
  read_passes(&group, section);
  choose_strategies(&group, entry_or(section, "strategies", "all"), scope);
  struct list own_keys = LIST(OWN_KEYS), figures = LIST(FIGURES);
  for (const struct entry *entry = section->entries; entry < section->entries + section->count;
       entry++) {
    if (same(entry->key, "figure"))
      group.figures = known_names(entry->where, "figure", entry->value, &figures);
    /* A workload's cases.ini has `profile`, which has done its job by now. */
    else if (!list_has(&own_keys, entry->key) && !same(entry->key, "profile"))
      group.settings[group.setting_count++] = read_setting(entry, &group, &scope->catalogue);
  }
  return group;
}

double group_case_count(const struct group *group) {
  double count = 1;
  for (size_t i = 0; i < group->setting_count; i++)
    count *= (double)group->settings[i].values.count;
  return count;
}

static json_t *joined(struct list words) {
  char *text = list_join(&words, " ");
  json_t *string = json_string(text);
  free(text);
  list_free(&words);
  return string;
}

json_t *group_case(const struct group *group, size_t index, const char *metric) {
  json_t *settings = json_object(), *swept = json_array(), *passes = json_array();
  struct list label = LIST(group->name), params = {0};
  const char *variant = "lto";
  /* The last setting changes fastest. */
  size_t stride = (size_t)group_case_count(group);
  for (size_t i = 0; i < group->setting_count; i++) {
    const struct setting *setting = &group->settings[i];
    stride /= setting->values.count;
    const char *value = setting->values.items[index / stride % setting->values.count];
    json_object_set_new(settings, setting->key, json_string(value));
    if (setting->values.count > 1) {
      json_array_append_new(swept, json_string(setting->key));
      list_add_format(&label, "%s=%s", setting->key, value);
    }
    if (same(setting->key, VARIANT_KEY))
      variant = value;
    else if (after(setting->key, "build."))
      list_add_format(&params, "%s=%s", after(setting->key, "build."), value);
  }
  if (group->timed)
    json_array_append_new(passes, json_string(metric));
  if (group->probed)
    json_array_append_new(passes, json_string("probe"));
  return json_pack("{ss so ss ss so ss so so so so ss so ss si}", "workload", group->workload,
                   "case", joined(label), "group", group->name, "title", group->title, "figure",
                   array_of(&group->figures), "baseline", group->baseline, "strategies",
                   array_of(&group->strategies), "settings", settings, "swept", swept, "passes",
                   passes, "variant", variant, "params", joined(params), "probe_variant",
                   group->counters ? "stats" : "probe", "probe_rounds",
                   group->probed ? group->probe_rounds : 0);
}
