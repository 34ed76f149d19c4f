#include "driver/commands/commands.h"

#include "driver/present/present.h"
#include "try/try.h"
#include "try/verdict.h"

enum { BUDGET = 300, VERDICT_COLUMNS = 100 };

struct request with_operand(const struct request *given, const char *command) {
  struct request request = *given;
  const char **place = request.resume ? &request.run : &request.experiment;
  size_t used = 0;
  if (request.operands.count > 0 && !*place && is_utf8(request.operands.items[0])) {
    *place = request.operands.items[0];
    used = 1;
  }
  if (request.operands.count > used)
    die("%s: unexpected '%s'; quote a list, as in --impl 'a b'", command,
        request.operands.items[used]);
  return request;
}

static struct list open_verdicts(const struct run *run, const struct run_case *c) {
  struct list open = open_strategies(run, c), builds = gate_open_strategies(run, c);
  list_extend(&open, &builds);
  return open;
}

/* As in 0.02 or 2%. */
static double precision_of(const char *text) {
  char *number = copy(text), *last = number + strlen(number) - 1;
  double whole = 1;
  if (*last == '%') {
    *last = '\0';
    whole = 100;
  }
  double share = require_positive("--precision", "the share", number) / whole;
  if (share >= 1)
    die("--precision: write a share below 1, such as 0.02 or 2%%, not '%s'", text);
  return share;
}

static struct refinement refinement_of(const struct request *request) {
  struct refinement refinement = {
      .open = open_verdicts, .width = widest_interval, .budget = BUDGET, .is_noisy = is_too_noisy};
  if (request->budget && !request->precision && !request->against && !request->resume)
    die("--budget limits the rounds that --precision adds; give both");
  if (request->budget)
    refinement.budget = require_positive("--budget", "seconds", request->budget);
  if (request->precision)
    refinement.precision = precision_of(request->precision);
  return refinement;
}

struct preparation prepare(const struct request *request) {
  struct preparation p = {.request = *request,
                          .experiment = experiment_read(request),
                          .refinement = refinement_of(request)};
  if (request->memory)
    p.memory = 1e6 * require_positive("--memory", "megabytes", request->memory);
  struct toolchains toolchains = toolchains_find(&p.experiment);
  p.scope = scope_make(request, &p.experiment, toolchains.descriptions->catalogue, trial_adopt);
  if (request->external)
    p.scope.catalogue.parameters =
        tree_build((struct order){toolchains.items->source, .scope = &p.scope})
            .catalogue.parameters;
  struct groups groups = groups_read(&p.experiment, request, &p.scope);
  p.plan = groups_plan(groups, &p.experiment, &p.scope, toolchains.items, toolchains.count);
  p.request.ocaml = toolchains_text(&p.plan);
  struct study study = study_read(&p.plan);
  study_validate(&study, &p.plan, &p.experiment.groups);
  keep_spare_rounds_for_claims(&p.plan);
  /* A machine may never grow quiet, so only a run with a limit on its time waits for that. A
     user's program keeps that time for its verdict. */
  if (isfinite(p.experiment.most_seconds) && !has_trials(&p.plan))
    p.refinement.most_rounds = p.experiment.most_rounds;
  p.job_count = plan_job_count(&p.plan);
  if (request->hosts && has_trials(&p.plan))
    die("a workload with a build of its own can only be measured on this machine");
  size_t job = request->job ? require_integer("--job", "the job", request->job, 1, p.job_count) : 1;
  p.has_first_job = job == 1;
  if (request->job)
    plan_keep_job(&p.plan, job - 1);
  p.programs = programs_plan(&p.plan);
  /* Whoever hands out jobs has had their settings checked by `rootbench plan`. */
  if (!request->job)
    validate_settings(groups, &p.scope, toolchains);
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
  request.external = externals.count ? words_text(&externals) : NULL;
  request.with_workload = folders.count ? words_text(&folders) : NULL;
  request.workload = request.workload ? words_text(&p->scope.wanted) : NULL;
  return request;
}

struct request job_request(struct request job, const struct preparation *p, size_t machines) {
  double share = (double)MIN(machines, p->job_count) / (double)p->job_count;
  job.budget = job.precision ? format("%g", p->refinement.budget * share) : NULL;
  return job;
}

/* Even without a report, a user's program gets its summary and its verdict. Returns the status that
   the verdict gives. */
static int conclude_trials(const struct store *store) {
  const struct run *run = run_read(store->directory);
  if (pull_request_write(run, store->directory))
    printf("Summary: %s/summary.md\n", store->directory);
  struct gate gate = gate_judge(run);
  if (gate.standing != NO_OTHER_BUILD) {
    struct list lines = LIST("");
    wrap(&lines, gate_text(run, gate), VERDICT_COLUMNS);
    puts(list_join(&lines, "\n"));
  }
  return gate_exit_status(gate);
}

int conclude(const struct store *store, const struct request *request, size_t failures) {
  int status = request->no_report ? 0 : report_run(store->directory, store->plots, request);
  int verdict = has_trials(&store->plan) ? conclude_trials(store) : EXIT_SUCCESS;
  if (failures > 0)
    fprintf(stderr, "rootbench: %zu of the samples in %s failed\n", failures, store->directory);
  if (verdict != EXIT_SUCCESS)
    return verdict;
  return failures > 0 ? EXIT_FOUND_FAULT : status;
}
