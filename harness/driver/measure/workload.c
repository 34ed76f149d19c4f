#include "driver/measure/measure.h"

enum { SKIPPED = 77 };

struct process invocation_of(const char *program, const struct run_case *c,
                             const struct plan *plan) {
  struct process process = {.argv = LIST(program, "--json", "--seed", format("%lld", plan->seed)),
                            .timeout = (double)plan->timeout_ms / 1000};
  /* Of two values for one letter, the runtime takes the later. */
  struct list runtime = list_split(plan->ocamlrunparam, ",");
  for (const struct pair *s = c->settings; s < c->settings + c->setting_count; s++)
    if (gc_letter(s->key)) {
      list_add_format(&runtime, "%s=%s", gc_letter(s->key), s->value);
    } else if (is_workload_option(s->key)) {
      list_add_format(&process.argv, "--%s", s->key);
      list_add(&process.argv, s->value);
    }
  process.environment = LIST(format("OCAMLRUNPARAM=%s", list_join(&runtime, ",")),
                             format("ROOTBENCH_HOME=%s", home_directory()));
  return process;
}

/* The program's record is its last line: a strategy may have printed others. */
static struct result read_record(const struct invocation *unused, const struct outcome *outcome) {
  (void)unused;
  const char *output = trim(outcome->output), *newline = strrchr(output, '\n');
  json_t *record = json_loads(newline ? newline : output, 0, NULL);
  if (outcome_ok(outcome) && same(text_at(record, "status"), "ok") && *text_at(record, "checksum"))
    return (struct result){STATUS_OK, .checksum = copy(text_at(record, "checksum")),
                           .figures = record};
  const char *cause = copy(text_at(record, "cause"));
  json_decref(record);
  if (outcome->end == PROCESS_EXITED && outcome->code == SKIPPED)
    return (struct result){STATUS_SKIPPED, .cause = *cause ? cause : outcome_text(outcome)};
  if (outcome_ok(outcome) && !*cause)
    cause = "it printed no checksum";
  if (!*cause)
    return (struct result){STATUS_FAILED, .cause = outcome_text(outcome)};
  return (struct result){STATUS_FAILED, .cause = format("%s; %s", cause, outcome_text(outcome))};
}

struct invocation invocation_for(const struct programs *programs, const struct plan *plan,
                                 const struct run_case *c, const char *strategy, enum pass pass,
                                 int layout) {
  const struct supplier *supplier = plan_workload(plan, c->workload)->supplier;
  if (supplier)
    return supplier->invocation(plan, c, strategy, pass, layout);
  const char *program = program_path(programs, c, strategy, pass, layout);
  return (struct invocation){invocation_of(program, c, plan), read_record, .advice = ""};
}

struct result result_of(const struct invocation *invocation, const struct outcome *outcome) {
  struct result result = invocation->read(invocation, outcome);
  if (outcome->end != PROCESS_TIMED_OUT)
    return result;
  json_decref(result.figures);
  return (struct result){STATUS_TIMEOUT,
                         .cause = format("still running after %g s", invocation->process.timeout)};
}
