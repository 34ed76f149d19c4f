/* `rootbench plan`. A job is one case with all its compilers, strategies and rounds, so no ratio
   crosses machines. */
#include "driver/commands/commands.h"

int plan_command(const struct request *given) {
  struct request request = with_operand(given, "plan");
  if (request.resume || request.job || request.hosts)
    die("plan: --resume, --job and --hosts are options of `rootbench run`");
  struct preparation p = prepare(&request);
  struct request job = job_request(p.request, &p, 1);
  struct list options = request_arguments(&job), compilers = {0};
  for (size_t i = 0; i < p.plan.toolchain_count; i++)
    list_add(&compilers, p.plan.toolchains[i].label);
  const char *name = store_locate(&request, p.experiment.name).name;
  for (size_t i = 0; i < p.job_count; i++) {
    struct list words = LIST(program_invocation_name, "run", "--no-report");
    list_extend(&words, &options);
    if (request.results)
      list_add_format(&words, "--results=%s", request.results);
    list_add_format(&words, "--job=%zu", i + 1);
    list_add_format(&words, "--run=%s.job%zu", name, i + 1);
    printf("%s # %s %s %s\n", shell_line(&words), list_join(&compilers, ","),
           p.plan.cases[i].workload, p.plan.cases[i].label);
  }
  return EXIT_SUCCESS;
}
