#include "driver/analyse/analysis.h"

const char *case_value(const struct run_case *c, const char *setting) {
  for (size_t i = 0; i < c->setting_count; i++)
    if (strcasecmp(c->settings[i].key, setting) == 0)
      return c->settings[i].value;
  if (strcasecmp(setting, "workload") == 0)
    return c->workload;
  if (strcasecmp(setting, "group") == 0)
    return c->group;
  if (strcasecmp(setting, "ocaml") == 0)
    return c->ocaml;
  return "";
}

double case_number(const struct run_case *c, const char *setting) {
  double number;
  if (strcasecmp(setting, "ocaml") == 0 || !read_number(case_value(c, setting), &number))
    return NAN;
  return number;
}

double case_domains(const struct run *run, const struct run_case *c) {
  struct list named = run_workload(run, c->workload)->domains, usual = LIST("domains");
  const struct list *settings = named.count ? &named : &usual;
  double domains = 0;
  bool given = false;
  for (size_t i = 0; i < settings->count; i++) {
    double number = case_number(c, settings->items[i]);
    if (!isnan(number))
      given = true;
    domains += fmax(number, 1); /* one that is not given is 1 */
  }
  return given ? domains : NAN;
}

const struct host *case_host(const struct run *run, const struct run_case *c) {
  static const struct host unknown = {.cpu = ""};
  const struct meta *meta = &run->meta;
  if (meta->host_count == 0)
    return &unknown;
  const struct host *found = &meta->hosts[0];
  if (!c || c->host < 0)
    return found;
  for (size_t i = 0; i < meta->host_count; i++)
    if (same(meta->hosts[i].name, run->hosts.items[c->host]))
      found = &meta->hosts[i]; /* the last record of a machine counts */
  return found;
}

const char *short_label(const struct run *run, const char *label) {
  const char *rest = after(label, run->meta.preset);
  return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : label;
}

static const char *with_workload(const struct run *run, const struct run_case *c,
                                 const char *label) {
  const char *name = short_label(run, label);
  if (strstr(name, c->workload))
    return name;
  return *name ? format("%s %s", c->workload, name) : c->workload;
}

const char *job_name(const struct run *run, const struct run_case *c) {
  return with_workload(run, c, c->label);
}

const char *case_name(const struct run *run, const struct run_case *c) {
  return run->compilers.count > 1 ? format("%s, OCaml %s", job_name(run, c), c->ocaml)
                                  : job_name(run, c);
}

const char *case_settings_text(const struct run_case *c, const char *except) {
  struct list settings = {0};
  for (size_t i = 0; i < c->setting_count; i++)
    if (!except || strcasecmp(c->settings[i].key, except) != 0)
      list_add_format(&settings, "%s=%s", c->settings[i].key, c->settings[i].value);
  if (settings.count == 0)
    return except && c->setting_count ? format("the workload's defaults, but for %s", except)
                                      : "the workload's defaults";
  return list_join(&settings, ", ");
}

static int by_setting(const void *a, const void *b, void *setting) {
  double x = case_number(*(const struct run_case *const *)a, setting);
  double y = case_number(*(const struct run_case *const *)b, setting);
  return (x > y) - (x < y);
}

static void sweep_sort(struct sweep *sweep) {
  if (sweep->numeric && sweep->count > 1)
    qsort_r(sweep->cases, sweep->count, sizeof(void *), by_setting, (void *)sweep->setting);
}

struct sweep sweep_along(struct sweep cases, const char *setting) {
  struct sweep sweep = {.setting = setting, .numeric = true};
  struct map seen = {0};
  for (size_t i = 0; i < cases.count; i++)
    if (!map_get(&seen, case_value(cases.cases[i], setting))) {
      map_set(&seen, case_value(cases.cases[i], setting), cases.cases[i]);
      *PUSH(sweep.cases, sweep.count) = cases.cases[i];
      if (isnan(case_number(cases.cases[i], setting)))
        sweep.numeric = false;
    }
  sweep_sort(&sweep);
  return sweep;
}

/* A group's axis is a number if it sweeps one, and of those the setting with the most values. The
 * compiler is the axis only where nothing else varies. */
static struct sweep choose_axis(const struct sweep *group) {
  const struct list *swept = &group->cases[0]->swept;
  struct sweep best = {.count = 1};
  for (size_t i = 0; i < swept->count; i++) {
    struct sweep axis = sweep_along(*group, swept->items[i]);
    if (axis.count <= 1 || (same(axis.setting, "ocaml") && swept->count > 1))
      continue;
    bool is_better = axis.numeric == best.numeric ? axis.count > best.count : axis.numeric;
    if (is_better)
      best = axis;
  }
  return (struct sweep){.setting = best.setting, .numeric = best.numeric};
}

static const char *sweep_name(const struct run *run, const struct run_case *c, const char *axis) {
  if (!axis)
    return case_name(run, c);
  struct list words = LIST(with_workload(run, c, c->group));
  for (size_t i = 0; i < c->swept.count; i++) {
    const char *setting = c->swept.items[i];
    if (!same(setting, axis) && !same(setting, "ocaml"))
      list_add_format(&words, "%s=%s", setting, case_setting(c, setting));
  }
  if (run->compilers.count > 1 && !same(axis, "ocaml"))
    list_add_format(&words, "OCaml %s", c->ocaml);
  return list_join(&words, ", ");
}

/* Adds the case to the sweep that `index` has under the name of `blank`, or else to a copy of it.
 */
static void file_under(struct sweeps *sweeps, struct map *index, struct sweep blank,
                       const struct run_case *c) {
  struct sweep *sweep = map_get(index, blank.name);
  if (!sweep) {
    sweep = &sweeps->items[sweeps->count++];
    *sweep = blank;
    map_set(index, blank.name, sweep);
  }
  *PUSH(sweep->cases, sweep->count) = c;
}

struct sweeps sweeps_find(const struct run *run) {
  const struct plan *plan = &run->plan;
  struct sweeps groups = {allocate(plan->case_count, sizeof(struct sweep)), 0};
  struct sweeps sweeps = {allocate(plan->case_count, sizeof(struct sweep)), 0};
  struct map index = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    file_under(&groups, &index, (struct sweep){.name = format("%s\n%s", c->workload, c->group)}, c);
  for (const struct sweep *group = groups.items; group < groups.items + groups.count; group++) {
    struct sweep axis = choose_axis(group);
    index = (struct map){0};
    for (size_t i = 0; i < group->count; i++) {
      axis.name = sweep_name(run, group->cases[i], axis.setting);
      file_under(&sweeps, &index, axis, group->cases[i]);
    }
  }
  for (size_t i = 0; i < sweeps.count; i++)
    sweep_sort(&sweeps.items[i]);
  return sweeps;
}

struct sweep sweeps_ends(struct sweeps sweeps, bool all) {
  struct sweep ends = {0};
  for (const struct sweep *sweep = sweeps.items; sweep < sweeps.items + sweeps.count; sweep++) {
    size_t first = sweep->numeric && !all ? sweep->count - 1 : 0;
    for (size_t i = first; i < sweep->count; i++)
      *PUSH(ends.cases, ends.count) = sweep->cases[i];
  }
  return ends;
}
