/* `rootbench run`, and `rootbench bench`, which is how `make bench` calls it. */
#include "driver/commands/commands.h"

#include "project/project.h"
#include "try/try.h"

#include <time.h>

enum { LEAST_WAIT_FOR_FIRST_REPORT = 30, FIRST_REPORT_PERIOD = 60 }; /* seconds */

static const char *counted(size_t count, const char *thing) {
  return format("%zu %s%s", count, thing, count == 1 ? "" : "s");
}

static const char *size_of(const struct preparation *p) {
  size_t samples = 0;
  for (size_t i = 0; i < p->plan.case_count; i++)
    samples += case_sample_count(&p->plan.cases[i]);
  return format("%s, %s, %s", counted(p->plan.case_count, "case"), counted(samples, "sample"),
                counted(p->programs.build_count, "build"));
}

static void show_group(const struct run_case *c) {
  printf("OCaml %s, %s [%s]\n", c->ocaml, c->workload, c->group);
  if (*c->title)
    printf("  title: %s\n", c->title);
  printf("  strategies: %s\n  passes:", list_join(&c->strategies, " "));
  for (enum pass pass = 0; pass < PASS_COUNT; pass++)
    if (c->rounds[pass] > 0)
      printf(" %s", pass_names[pass]);
  putchar('\n');
}

static bool same_group(const struct run_case *a, const struct run_case *b) {
  return same(a->ocaml, b->ocaml) && same(a->workload, b->workload) && same(a->group, b->group);
}

static void show_plan(const struct preparation *p) {
  const struct plan *plan = &p->plan;
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    if (c == plan->cases || !same_group(c, c - 1))
      show_group(c);
    printf("  %5zu samples:", case_sample_count(c));
    for (size_t i = 0; i < c->setting_count; i++)
      printf(" %s=%s", c->settings[i].key, c->settings[i].value);
    puts(c->setting_count ? "" : " default options");
  }
  printf("\n%s%s%s; %s of %s, seed %lld, timeout %g s\n", p->experiment.title,
         *p->experiment.title ? ": " : "", size_of(p), counted(plan->rounds, "round"),
         pass_names[plan->metric], plan->seed, (double)plan->timeout_ms / 1000);
}

static const char *from_any_folder(const struct store *store, const char *label, const char *path) {
  (void)store;
  (void)label;
  return absolute_path(path);
}

static struct meta new_meta(const struct preparation *p) {
  char created[32];
  time_t now = time(NULL);
  strftime(created, sizeof created, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
  struct meta meta = {.format = RESULTS_FORMAT,
                      .seed = p->plan.seed,
                      .jobs = (long long)p->job_count,
                      .title = p->experiment.title,
                      .created = copy(created),
                      .command = request_command(&p->request),
                      .preset = p->experiment.preset,
                      .commit = tree_commit(),
                      .executables = p->programs.digests,
                      .executable_count = p->programs.digest_count};
  struct request portable = request_placed(p, from_any_folder, NULL);
  meta.request = request_stored(&portable, &meta.request_count);
  return meta;
}

/* Each of several hosts records its own machine, builds and verdicts. */
static void open_store(struct store *store, const struct preparation *p, struct host *machine) {
  const struct request *request = &p->request;
  struct meta here = {.hosts = machine,
                      .host_count = 1,
                      .builds = p->programs.builds,
                      .build_count = p->programs.build_count};
  if (request->resume)
    require_same_programs(store, &p->programs);
  else
    store->meta = new_meta(p);
  if (request->resume && !request->hosts)
    require_same_machine(store, machine);
  if (!request->resume && !request->hosts)
    conformance_run(&store->meta, &p->plan, &p->scope, p->has_first_job);
  if (!request->hosts)
    meta_merge(&store->meta, &here);
  store->plan = p->plan;
  if (request->resume)
    store_save_meta(store);
  else
    store_create(store, request);
  if (has_trials(&p->plan))
    hide_from_git(store->directory);
  if (has_trials(&p->plan) && !request->no_report)
    hide_from_git(store->plots);
}

/* Another process writes it, so that whatever goes wrong there does not end the run. */
static bool write_first_report(const struct store *store, const struct ledger *ledger) {
  double seconds_left;
  ledger_owed(ledger, &seconds_left);
  if (seconds_left < LEAST_WAIT_FOR_FIRST_REPORT)
    return false;
  struct outcome outcome = process_run((struct process){
      .argv = LIST("/proc/self/exe", "report", "--plots", store->plots, "--", store->directory)});
  return outcome.end == PROCESS_EXITED && outcome.code != EXIT_TROUBLE;
}

static void measure_here(const struct bench *bench, const struct preparation *p) {
  double start = seconds_now();
  bool whole = false, announced = false;
  while (!whole) {
    whole = run_first_round(bench, FIRST_REPORT_PERIOD);
    if (p->request.no_report)
      continue;
    bool written = write_first_report(bench->store, bench->ledger);
    if (written && !announced) {
      fprintf(stderr, "A first report, to read while the rest is measured: %s/report.html\n",
              bench->store->directory);
      announced = true;
    }
  }
  run_rounds(bench, &p->refinement, start, p->experiment.most_seconds);
}

/* Returns how many samples of the whole run have failed. */
static size_t complete(struct store *store, const struct preparation *p) {
  struct host machine = machine_record(p->request.host_name, p->plan.ocamlrunparam);
  open_store(store, p, &machine);
  process_on_interrupt(
      format("\nrootbench: stopped. The finished samples are kept. To complete the run: %s\n",
             store->advice));
  struct ledger ledger = ledger_open(&store->plan);
  samples_each(store->directory, &store->plan, ledger_enter, &ledger);
  fprintf(stderr, "%s %s: %s\n", p->request.resume ? "Resuming" : "Measuring", store->directory,
          size_of(p));
  if (p->request.hosts) {
    make_directories(format("%s/jobs/_inputs/%s", store->directory, store->name));
    struct request job =
        job_request(request_placed(p, hosts_stage, store), p, hosts_of(&p->request).count);
    hosts_spread(&p->request, request_arguments(&job), store, &ledger);
  } else {
    double memory = p->memory > 0 ? p->memory : machine_free_memory() / 2;
    measure_here(&(struct bench){store, &p->programs, &ledger, machine.name, memory}, p);
  }
  return ledger.failures;
}

/* The run's folders lie in the user's project, among their own. Building takes from the plan the
   strategies that are no candidates. */
static void build_trials(struct preparation *p, const struct store *store) {
  if (!p->request.resume) {
    require_empty(store->directory);
    require_empty(store->plots);
  }
  tree_need("bench");
  trials_build(&p->plan, &p->scope);
  p->programs = programs_plan(&p->plan);
}

int run_command(const struct request *given) {
  struct request request = with_operand(given, "run");
  struct store store = store_locate(&request, request.resume ? "" : experiment_read(&request).name);
  if (request.resume)
    resume_open(&store, &request);
  report_validate_options(&request);
  hosts_of(&request);
  struct preparation p = prepare(&request);
  if (has_trials(&p.plan) && !request.dry_run)
    build_trials(&p, &store);
  if (request.resume && !(has_trials(&p.plan) && request.dry_run))
    require_same_plan(&store, &p.plan);
  if (request.dry_run) {
    show_plan(&p);
    return EXIT_SUCCESS;
  }
  tree_need("bench");
  if (request.hosts)
    tree_need("hosts");
  else if (p.plan.metric == PASS_INSTRUCTIONS)
    tree_need("instructions");
  programs_build(&p.programs, &p.plan, &p.scope);
  size_t failures = complete(&store, &p);
  return conclude(&store, &request, failures);
}

int bench_command(const struct request *given) {
  struct request request = request_from_variables(&given->operands, given->strict != NULL);
  environment_leave_make();
  return run_command(&request);
}
