#include "driver/results/sweep.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <stdlib.h>
#include <string.h>

double case_number(const struct run_case *c, const char *setting) {
  const char *value = pair_value(c->settings, c->setting_count, setting);
  char *end;
  if (!value)
    return NAN;
  double number = strtod(value, &end);
  return *value && !*end && fabs(number) < 1e30 ? number : NAN;
}

double case_domains(const struct run_case *c) {
  double domains = case_number(c, "domains");
  double producers = case_number(c, "producers"), consumers = case_number(c, "consumers");
  /* One of the two that is not given is 1, and fmax skips a NAN. */
  return isnan(producers) && isnan(consumers) ? domains : fmax(producers, 1) + fmax(consumers, 1);
}

double case_cores(const struct run *run, const struct run_case *c) {
  const struct host *found = run->meta.host_count ? run->meta.hosts : NULL;
  for (size_t i = 0; i < run->meta.host_count; i++)
    if (c->host >= 0 && same(run->meta.hosts[i].name, run->hosts.items[c->host]))
      found = &run->meta.hosts[i];
  return found ? (double)found->cores : 0;
}

const char *short_label(const struct run *run, const char *label) {
  const char *rest = after(label, run->meta.profile);
  return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : label;
}

static const char *with_workload(const struct run *run, const struct run_case *c,
                                 const char *label) {
  const char *name = short_label(run, label);
  return strstr(name, c->workload) ? name : format("%s%s%s", c->workload, *name ? " " : "", name);
}

const char *case_name(const struct run *run, const struct run_case *c) {
  const char *name = with_workload(run, c, c->label);
  return run->compilers.count > 1 && !strstr(name, c->ocaml)
             ? format("%s, OCaml %s", name, c->ocaml)
             : name;
}

const char *case_settings_text(const struct run_case *c, const char *except) {
  struct list settings = {0};
  for (const struct pair *s = c->settings; s < c->settings + c->setting_count; s++)
    if (!except || !same(s->key, except))
      list_add_format(&settings, "%s=%s", s->key, s->value);
  if (settings.count == 0)
    return except ? format("%s as shown", except) : "the workload's defaults";
  return list_join(&settings, ", ");
}

bool case_is_reduced(const struct run *run, const struct run_case *c) {
  const char *profile = run->meta.profile;
  return c->tags.count && (same(profile, "smoke") || same(profile, "default"));
}

const char *case_headline_metric(const struct run *run, const struct run_case *c) {
  const char *const metrics[] = {pass_names[run->plan.metric],
                                 "latency_p999",
                                 "latency_max",
                                 "worst_overhead",
                                 "create_mean",
                                 "pause_max",
                                 "peak_memory"};
  for (size_t i = 0; i < COUNT_OF(metrics); i++)
    if (case_has(c, metrics[i]))
      return metrics[i];
  return NULL;
}

const struct run_case *tagged_case(const struct run *run, const char *ocaml, const char *tag,
                                   const char *workload) {
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++)
    if (same(c->ocaml, ocaml) && same(c->workload, workload) && list_has(&c->tags, tag))
      return c;
  return NULL;
}

static void sweep_add(struct sweep *sweep, const struct run_case *c) {
  *PUSH(sweep->cases, sweep->count) = c;
}

static int by_setting(const void *a, const void *b, void *setting) {
  const struct run_case *first = *(const struct run_case *const *)a;
  const struct run_case *second = *(const struct run_case *const *)b;
  double x = case_number(first, setting), y = case_number(second, setting);
  return x != y ? (x > y) - (x < y) : (first > second) - (first < second);
}

static void sweep_sort(struct sweep *sweep) {
  if (sweep->numeric && sweep->count > 1)
    qsort_r(sweep->cases, sweep->count, sizeof(void *), by_setting, (void *)sweep->setting);
}

struct sweep local_roots_sweep(const struct run *run, const char *ocaml, const char *form) {
  struct sweep sweep = {.setting = "depth", .numeric = true, .name = "local_roots"};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
       c++) {
    const char *its_form = *case_setting(c, "form") ? case_setting(c, "form") : "caller";
    if (same(c->ocaml, ocaml) && list_has(&c->tags, "local_roots") && same(its_form, form) &&
        case_number(c, "depth") > 0)
      sweep_add(&sweep, c);
  }
  sweep_sort(&sweep);
  size_t kept = 0;
  for (size_t i = 0; i < sweep.count; i++)
    if (!kept || case_number(sweep.cases[i], "depth") > case_number(sweep.cases[kept - 1], "depth"))
      sweep.cases[kept++] = sweep.cases[i];
  sweep.count = kept;
  return sweep;
}

static const char *swept_setting(const struct run_case *c, size_t index) {
  return c->swept.items[index];
}

/* A group's axis is a number if it sweeps one, and of those the setting with the most values. */
static struct sweep choose_axis(const struct sweep *group) {
  const struct run_case *first = group->cases[0];
  struct sweep best = {0};
  size_t most = 1;
  for (size_t i = 0; i < first->swept.count; i++) {
    struct sweep axis = {.setting = swept_setting(first, i), .numeric = true};
    json_t *values = json_object();
    for (size_t j = 0; j < group->count; j++) {
      json_object_set_new(values, case_setting(group->cases[j], axis.setting), json_null());
      axis.numeric &= !isnan(case_number(group->cases[j], axis.setting));
    }
    size_t count = json_object_size(values);
    json_decref(values);
    if (count > 1 && (axis.numeric != best.numeric ? axis.numeric : count > most)) {
      best = axis;
      most = count;
    }
  }
  return best;
}

static const char *sweep_name(const struct run *run, const struct run_case *c, const char *axis) {
  if (!axis)
    return case_name(run, c);
  struct list words = LIST(with_workload(run, c, c->group));
  for (size_t i = 0; i < c->swept.count; i++) {
    const char *setting = swept_setting(c, i);
    if (!same(setting, axis) && !same(setting, "ocaml"))
      list_add_format(&words, "%s=%s", setting, case_setting(c, setting));
  }
  if (run->compilers.count > 1 && !same(axis, "ocaml"))
    list_add_format(&words, "OCaml %s", c->ocaml);
  return list_join(&words, ", ");
}

/* Adds the case to the sweep that `key` names in `index`, which starts as a copy of `blank`. */
static void file_under(struct sweeps *sweeps, json_t *index, const char *key, struct sweep blank,
                       const struct run_case *c) {
  if (!json_object_get(index, key)) {
    json_object_set_new(index, key, json_integer((json_int_t)sweeps->count));
    sweeps->items[sweeps->count++] = blank;
  }
  sweep_add(&sweeps->items[json_integer_value(json_object_get(index, key))], c);
}

struct sweeps sweeps_find(const struct run *run) {
  struct sweeps groups = {allocate(run->plan.case_count + 1, sizeof(struct sweep)), 0};
  struct sweeps sweeps = {allocate(run->plan.case_count + 1, sizeof(struct sweep)), 0};
  json_t *index = json_object();
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++)
    file_under(&groups, index, format("%s\n%s", c->workload, c->group), (struct sweep){0}, c);
  for (const struct sweep *group = groups.items; group < groups.items + groups.count; group++) {
    struct sweep axis = choose_axis(group);
    json_object_clear(index);
    for (size_t i = 0; i < group->count; i++) {
      axis.name = sweep_name(run, group->cases[i], axis.setting);
      file_under(&sweeps, index, axis.name, axis, group->cases[i]);
    }
  }
  for (size_t i = 0; i < sweeps.count; i++)
    sweep_sort(&sweeps.items[i]);
  json_decref(index);
  return sweeps;
}
