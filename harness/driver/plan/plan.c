#include "driver/plan/plan.h"

#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/plan/options.h"
#include "driver/plan/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUDGET = 300, MAX_EXTERNALS = 256 };

char *case_identity(const json_t *a_case) {
  return format("%s %s %s", text_at(a_case, "ocaml"), text_at(a_case, "workload"),
                text_at(a_case, "case"));
}

size_t case_sample_count(const json_t *a_case) {
  size_t strategies = json_array_size(json_object_get(a_case, "strategies"));
  size_t rounds = number_at(a_case, "rounds"), probe_rounds = number_at(a_case, "probe_rounds");
  /* The control is there only if the case is timed, and is not probed. */
  return strategies * rounds + (strategies - (rounds > 0)) * probe_rounds;
}

static void add_programs(json_t *builds, const json_t *a_case, const char *variant) {
  json_t *wanted = json_pack("{ss ss ss s{}}", "ocaml", text_at(a_case, "ocaml"), "variant",
                             variant, "params", text_at(a_case, "params"), "programs");
  json_t *build = find_alike(builds, wanted, "ocaml variant params");
  if (!build)
    json_array_append(builds, build = wanted);
  if (json_array_size(builds) > MAX_BUILDS)
    die("the plan needs more builds than the limit of %d; sweep fewer build parameters",
        MAX_BUILDS);
  struct list strategies = list_at(a_case, "strategies");
  list_remove(&strategies, CONTROL);
  for (size_t i = 0; i < strategies.count; i++) {
    char *program = format("%s/%s", text_at(a_case, "workload"), strategies.items[i]);
    json_object_set_new(json_object_get(build, "programs"), program, json_true());
    free(program);
  }
  list_free(&strategies);
  json_decref(wanted);
}

json_t *plan_builds(const json_t *cases) {
  json_t *builds = json_array(), *a_case;
  size_t i;
  json_array_foreach (cases, i, a_case) {
    if (number_at(a_case, "rounds") > 0)
      add_programs(builds, a_case, text_at(a_case, "variant"));
    if (number_at(a_case, "probe_rounds") > 0)
      add_programs(builds, a_case, text_at(a_case, "probe_variant"));
  }
  return builds;
}

/* Names and paths go into Make's rules, where most punctuation has a meaning. */
static void add_external(struct list *externals, struct scope *scope, char *pair) {
  char *path = pair, *name = strsep(&path, "=");
  if (!path || !*path)
    die("--external: expected NAME=PATH without blanks, not '%s'", name);
  if (!made_of(name, LETTERS DIGITS "_") || strlen(name) > 40)
    die("--external: the name '%.60s' must be 1 to 40 letters, digits and underscores", name);
  bool is_new = !list_has(&scope->externals, name);
  if ((is_new && list_has(&scope->runnable, name)) || same(name, CONTROL) || same(name, "all"))
    die("--external: the name '%s' is taken; choose another", name);
  if (externals->count == MAX_EXTERNALS)
    die("--external: more paths than the limit of %d", MAX_EXTERNALS);
  /* The shell leaves the tilde in name=~/path alone. */
  if (after(path, "~/") && getenv("HOME"))
    path = format("%s%s", getenv("HOME"), path + 1);
  char *whole = realpath(path, NULL);
  if (!whole)
    die_errno("--external: %s", path);
  if (strpbrk(whole, BLANKS "\"'`$&|;:<>()[]{}*?!#%=\\") || !is_utf8(whole))
    die("--external: Make cannot handle the path '%s'; use one without blanks or punctuation",
        whole);
  list_add_format(externals, "%s=%s", name, whole);
  list_add_new(&scope->externals, name);
  list_add_new(&scope->runnable, name);
  free(whole);
}

static struct scope make_scope(const struct request *request, const json_t *description,
                               struct list *externals) {
  struct scope scope = {.catalogue = catalogue_of(description)};
  list_extend(&scope.runnable, &scope.catalogue.baselines);
  list_extend(&scope.runnable, &scope.catalogue.strategies);
  list_extend(&scope.runnable, &scope.catalogue.test_strategies);
  struct list pairs = list_split(request->external ? request->external : "", BLANKS);
  for (size_t i = 0; i < pairs.count; i++)
    add_external(externals, &scope, pairs.items[i]);
  list_free(&pairs);
  if (request->impl)
    scope.chosen = known_names(NULL, "strategy", request->impl, &scope.runnable);
  return scope;
}

static void check_case_count(const struct plan *plan, const struct group *groups, size_t count) {
  double cases = 0;
  for (size_t i = 0; i < count; i++) {
    cases += group_case_count(&groups[i]) * (double)plan->experiment.compilers.count;
    if (cases > MAX_CASES)
      die("%s: [%s] takes the plan to %.15g cases, past the limit of %d", groups[i].where,
          groups[i].name, cases, MAX_CASES);
  }
}

static void add_cases(struct plan *plan, const struct group *group, const char *ocaml,
                      json_t *names) {
  for (size_t i = 0; i < (size_t)group_case_count(group); i++) {
    json_t *a_case = json_pack("{ss}", "ocaml", ocaml);
    json_object_update_new(a_case, group_case(group, i, plan->experiment.metric));
    json_object_set_new(a_case, "rounds", json_integer(group->timed ? plan->experiment.rounds : 0));
    if (plan->compilers.count > 1)
      json_array_append_new(json_object_get(a_case, "swept"), json_string("ocaml"));
    char *name = case_identity(a_case);
    if (json_object_get(names, name))
      die("%s: %s has a case '%s' already, from %s; rename this section", group->where,
          group->workload, text_at(a_case, "case"), text_at(names, name));
    json_object_set_new(names, name, json_string_nocheck(group->where));
    free(name);
    json_array_append_new(plan->cases, a_case);
  }
}

static void check_size(const struct plan *plan) {
  size_t samples = 0;
  for (size_t i = 0; i < json_array_size(plan->cases); i++)
    samples += case_sample_count(json_array_get(plan->cases, i));
  if (samples > MAX_SAMPLES)
    die("%s: the plan has %zu samples, past the limit of %d", plan->experiment.path, samples,
        MAX_SAMPLES);
  json_decref(plan_builds(plan->cases));
}

static void keep_one_job(struct plan *plan, const char *job) {
  size_t index = require_integer("--job", "the job", job, 1, json_array_size(plan->cases)) - 1;
  json_t *a_case = json_incref(json_array_get(plan->cases, index));
  plan->whole_conformance = find_alike(plan->cases, a_case, "ocaml") == a_case;
  json_array_clear(plan->cases);
  json_array_append_new(plan->cases, a_case);
}

static void read_precision(struct plan *plan, const struct request *request) {
  if (request->budget && !request->precision)
    die("--budget limits the rounds that --precision adds; give both");
  plan->budget =
      request->budget ? require_positive("--budget", "seconds", request->budget) : BUDGET;
  if (!request->precision)
    return;
  char *number = xstrdup(request->precision);
  bool percent = number[strlen(number) - 1] == '%';
  number[strlen(number) - percent] = '\0';
  plan->precision = require_positive("--precision", "the share", number) / (percent ? 100 : 1);
  if (plan->precision >= 1)
    die("--precision: write a share below 1, such as 0.02 or 2%%, not '%s'", request->precision);
  free(number);
}

/* The runtime reads CAMLRUNPARAM only in want of the other. */
static const char *runtime_parameters(void) {
  const char *value = getenv("OCAMLRUNPARAM") ? getenv("OCAMLRUNPARAM") : getenv("CAMLRUNPARAM");
  if (value && !is_utf8(value))
    die("OCAMLRUNPARAM is not UTF-8 text");
  return value ? value : "";
}

struct plan plan_make(const struct request *request) {
  struct plan plan = {
      .experiment = experiment_read(request), .cases = json_array(), .whole_conformance = true};
  read_precision(&plan, request);
  const struct list *asked = &plan.experiment.compilers;
  json_t *description = tree_build(asked->items[0], "lto", "", "", NULL);
  struct list externals = {0};
  struct scope scope = make_scope(request, description, &externals);
  plan.externals = list_join(&externals, " ");
  plan.outsiders = scope.externals;
  size_t count;
  struct group *groups = experiment_groups(&plan.experiment, request, &scope, &count);
  check_case_count(&plan, groups, count);

  list_add(&plan.compilers, text_at(description, "ocaml"));
  for (size_t i = 1; i < asked->count; i++)
    list_add_new(&plan.compilers,
                 text_at(tree_build(asked->items[i], "lto", "", "", NULL), "ocaml"));
  json_t *names = json_object();
  for (size_t i = 0; i < plan.compilers.count; i++)
    for (size_t j = 0; j < count; j++)
      add_cases(&plan, &groups[j], plan.compilers.items[i], names);
  json_decref(names);
  check_size(&plan);
  plan.job_count = json_array_size(plan.cases);
  /* Whoever hands out jobs has had their options checked by `rootbench plan`. */
  if (request->job)
    keep_one_job(&plan, request->job);
  else
    check_workload_options(groups, count, &scope.catalogue, plan.compilers.items[0],
                           plan.externals);

  plan.stored = json_pack("{si ss sI sI ss so}", "rounds", plan.experiment.rounds, "metric",
                          plan.experiment.metric, "seed", (json_int_t)plan.experiment.seed,
                          "timeout_ms", (json_int_t)ceil(plan.experiment.timeout * 1000),
                          "ocamlrunparam", runtime_parameters(), "cases", plan.cases);
  return plan;
}

struct request request_from_anywhere(const struct request *request, const struct plan *plan) {
  struct request portable = *request;
  if (request->experiment && same(request->experiment, plan->experiment.path))
    portable.experiment = absolute_path(request->experiment);
  if (request->external)
    portable.external = plan->externals;
  return portable;
}
