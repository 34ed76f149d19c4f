#include "driver/commands/commands.h"

#include "driver/present/present.h"

enum { BUDGET = 300, VERDICT_COLUMNS = 100 };

struct request with_operand(const struct request *given, const char *command) {
  struct request request = *given;
  const char **place = request.resume ? &request.run : &request.experiment;
  size_t used = request.operands.count > 0 && !*place && is_utf8(request.operands.items[0]);
  if (used)
    *place = request.operands.items[0];
  if (request.operands.count > used)
    die("%s: unexpected '%s'; quote a list, as in --impl 'a b'", command,
        request.operands.items[used]);
  return request;
}

static struct refinement refinement_of(const struct request *request) {
  struct refinement refinement = {open_strategies, widest_interval, 0, BUDGET};
  if (request->budget && !request->precision)
    die("--budget limits the rounds that --precision adds; give both");
  if (request->budget)
    refinement.budget = require_positive("--budget", "seconds", request->budget);
  if (!request->precision)
    return refinement;
  char *number = copy(request->precision);
  bool percent = number[strlen(number) - 1] == '%';
  number[strlen(number) - percent] = '\0';
  refinement.precision = require_positive("--precision", "the share", number) / (percent ? 100 : 1);
  if (refinement.precision >= 1)
    die("--precision: write a share below 1, such as 0.02 or 2%%, not '%s'", request->precision);
  return refinement;
}

/* A project has one build folder, on one machine. */
static struct map rehearse(struct preparation *p) {
  for (const struct workload *w = p->plan.workloads; w < p->plan.workloads + p->plan.workload_count;
       w++)
    if (w->project && (p->request.hosts || p->plan.toolchain_count > 1))
      die("%s has a build of its own, so it can only be measured on this machine, with one "
          "compiler",
          w->name);
  struct map projects = p->request.dry_run ? (struct map){0} : projects_rehearse(&p->plan);
  struct list named = {0};
  list_extend(&named, &p->scope.chosen);
  list_extend(&named, &p->scope.outsiders);
  for (size_t i = 0; i < p->plan.workload_count; i++) {
    const struct candidates *candidates = map_get(&projects, p->plan.workloads[i].name);
    for (size_t j = 0; candidates && j < named.count; j++)
      if (!candidates_have(candidates, named.items[j]))
        warning("%s is left out, since %s makes only the runtime's global roots", named.items[j],
                p->plan.workloads[i].name);
  }
  return projects;
}

struct preparation prepare(const struct request *request) {
  struct preparation p = {.request = *request,
                          .experiment = experiment_read(request),
                          .refinement = refinement_of(request)};
  if (request->memory)
    p.memory = 1e6 * require_positive("--memory", "megabytes", request->memory);
  struct toolchains toolchains = toolchains_find(&p.experiment);
  p.scope = scope_make(request, &p.experiment, toolchains.descriptions->catalogue);
  struct groups groups = groups_read(&p.experiment, request, &p.scope);
  p.plan = groups_plan(groups, &p.experiment, &p.scope, toolchains.items, toolchains.count);
  p.request.ocaml = toolchains_text(&p.plan);
  struct study study = study_read(&p.plan);
  study_check(&study, &p.plan, &p.experiment.groups);
  keep_spare_rounds_for_claims(&p.plan);
  p.job_count = plan_job_count(&p.plan);
  struct map projects = rehearse(&p);
  size_t job = request->job ? require_integer("--job", "the job", request->job, 1, p.job_count) : 1;
  p.has_first_job = job == 1;
  if (request->job)
    plan_keep_job(&p.plan, job - 1);
  p.programs = programs_plan(&p.plan, projects);
  /* Whoever hands out jobs has had their settings checked by `rootbench plan`. */
  if (!request->job)
    check_settings(groups, &p.scope, toolchains);
  return p;
}

struct request request_placed(const struct preparation *p, placer *place,
                              const struct store *store) {
  struct request request = p->request;
  struct list externals = {0}, folders = {0};
  if (request.experiment && same(request.experiment, p->experiment.path))
    request.experiment = place(store, "experiment", request.experiment);
  for (size_t i = 0; i < p->scope.externals.count; i++) {
    char *path = copy(p->scope.externals.items[i]), *name = strsep(&path, "=");
    list_add_format(&externals, "%s=%s", name, place(store, format("external%zu", i), path));
  }
  for (size_t i = 0; i < p->scope.workload_count; i++)
    if (p->scope.workloads[i].is_outside)
      list_add(&folders, place(store, format("workload%zu", i), p->scope.workloads[i].folder));
  request.external = externals.count ? list_join(&externals, " ") : NULL;
  request.with_workload = folders.count ? words_text(&folders) : NULL;
  request.workload = request.workload ? words_text(&p->scope.wanted) : NULL;
  return request;
}

struct request job_request(struct request job, const struct preparation *p, size_t machines) {
  double share = (double)MIN(machines, p->job_count) / (double)p->job_count;
  job.budget = job.precision ? format("%g", p->refinement.budget * share) : NULL;
  return job;
}

/* Even without a report, a project gets its summary and its verdict. Returns whether that lets
   today's build pass. */
static bool conclude_project(const struct store *store) {
  bool any = false;
  for (size_t i = 0; i < store->plan.case_count; i++)
    any |= case_is_project(&store->plan.cases[i]);
  if (!any)
    return true;
  const struct run *run = run_read(store->directory);
  if (pull_request_write(run, store->directory))
    printf("Summary: %s/summary.md\n", store->directory);
  struct two_builds judged = judge_two_builds(run);
  struct list lines = LIST("");
  if (judged.standing == NO_OTHER_BUILD)
    return true;
  wrap(&lines, two_builds_text(run, judged), VERDICT_COLUMNS);
  puts(list_join(&lines, "\n"));
  return judged.standing < NO_RATIO;
}

int conclude(const struct store *store, const struct request *request, size_t failures) {
  int status = request->no_report ? 0 : report_run(store->directory, store->plots, request);
  bool passes = conclude_project(store);
  if (failures > 0)
    fprintf(stderr, "rootbench: %zu of the samples in %s failed\n", failures, store->directory);
  return failures > 0 || !passes ? EXIT_FOUND_FAULT : status;
}
