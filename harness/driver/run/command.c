#include "driver/run/command.h"

#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"
#include "driver/hosts/spread.h"
#include "driver/plan/show.h"
#include "driver/report/commands.h"
#include "driver/run/conformance.h"
#include "driver/run/machine.h"
#include "driver/run/resume.h"
#include "driver/run/rounds.h"

#include <stdlib.h>

static json_t *new_meta(const struct store *store, const struct request *request,
                        const struct plan *plan, const struct programs *programs) {
  /* With these paths, the run can be resumed from any folder. */
  struct request portable = request_from_anywhere(request, plan);
  return json_pack("{si ss ss so ss ss sI so s[] s[] s[] so sI sO sO}", "format", RESULTS_FORMAT,
                   "run", store->name, "title", plan->experiment.title, "created", time_stamp(),
                   "command", request_command(request), "profile", plan->experiment.profile, "seed",
                   (json_int_t)plan->experiment.seed, "commit", source_commit(), "hosts", "builds",
                   "conformance", "request", request_to_json(&portable), "jobs",
                   (json_int_t)plan->job_count, "plan", plan->stored, "executables",
                   programs->digests);
}

/* Returns the name of this machine. */
static const char *record_machine(struct store *store, const struct request *request,
                                  const struct plan *plan) {
  json_t *hosts = json_object_get(store->meta, "hosts");
  json_t *host = machine_record(request->host_name, text_at(plan->stored, "ocamlrunparam"));
  if (request->resume)
    require_same_machine(store, host);
  if (!find_alike(hosts, host, "name"))
    json_array_append(hosts, host);
  return text_at(host, "name");
}

/* Returns how many samples of the whole run have failed. */
static size_t complete(struct store *store, const struct request *request,
                       const struct plan *plan) {
  struct programs programs = programs_build(plan);
  if (request->resume)
    require_same_executables(store, programs.digests);
  else
    store->meta = new_meta(store, request, plan, &programs);
  /* Each of several hosts records its own machine, builds and verdicts. */
  const char *host = request->hosts ? NULL : record_machine(store, request, plan);
  if (host && !request->resume) {
    json_object_set(store->meta, "builds", programs.builds);
    json_object_set_new(store->meta, "conformance", conformance_run(plan));
  }
  if (request->resume)
    store_save_meta(store);
  else
    store_create(store);
  process_on_interrupt(
      format("\nrootbench: stopped. The finished samples are kept. To complete the run: %s\n",
             store->advice));

  struct ledger ledger = ledger_open(plan->cases);
  stored_samples(store->directory, ledger_enter, &ledger);
  fprintf(stderr, "%s %s: %s\n", request->resume ? "Resuming" : "Measuring", store->directory,
          plan_size(plan));
  if (host)
    run_rounds(&(struct bench){plan, &programs, store, &ledger, host});
  else
    spread_jobs(request, plan, store, &ledger);
  return ledger.failures;
}

int run_command(int argc, char **argv) {
  struct request request = request_parse(argc, argv);
  const char *stem = request.resume ? "" : experiment_read(&request).name;
  struct store store = store_locate(&request, stem);
  if (request.resume)
    resume_open(&store, &request);
  report_check_formats(request.formats);
  check_hosts(&request);
  struct plan plan = plan_make(&request);
  if (request.resume)
    require_same_plan(&store, plan.stored);
  if (request.dry_run) {
    show_plan(&plan);
    return EXIT_SUCCESS;
  }
  tree_need("bench");
  if (request.hosts)
    tree_need("hosts");
  else if (same(plan.experiment.metric, "instructions"))
    tree_need("instructions");

  return store_conclude(&store, &request, complete(&store, &request, &plan));
}
