#include "driver/hosts/jobs.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/run/store.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

struct request job_request(const struct request *request, const struct plan *plan,
                           size_t machines) {
  struct request job = *request;
  double share = (double)MIN(machines, plan->job_count) / (double)plan->job_count;
  job.ocaml = list_join(&plan->compilers, " ");
  job.budget = request->precision ? format("%g", plan->budget * share) : NULL;
  job.job = NULL;
  return job;
}

int plan_command(int argc, char **argv) {
  struct request request = request_parse(argc, argv);
  if (request.resume || request.job || request.hosts)
    die("plan: --resume, --job and --hosts are options of `rootbench run`");
  struct plan plan = plan_make(&request);
  struct request job = job_request(&request, &plan, 1);
  const char *name = store_locate(&request, plan.experiment.name).name;
  for (size_t i = 0; i < plan.job_count; i++) {
    struct list words = LIST(program_invocation_name, "run", "--no-report");
    request_arguments(&job, &words);
    if (request.results)
      list_add_format(&words, "--results=%s", request.results);
    list_add_format(&words, "--job=%zu", i + 1);
    list_add_format(&words, "--run=%s.job%zu", name, i + 1);
    char *line = shell_line(&words), *identity = case_identity(json_array_get(plan.cases, i));
    printf("%s # %s\n", line, identity);
    free(line);
    free(identity);
    list_free(&words);
  }
  return EXIT_SUCCESS;
}
