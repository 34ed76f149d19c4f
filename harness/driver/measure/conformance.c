#include "driver/measure/measure.h"

/* The group of scenarios that only do what every workload does, and the most basic of them. */
#define PLAIN "plain"
#define MODEL "model"

/* Each scenario has a timeout of its own; this one is for a suite that hangs outside them. */
enum { SUITE_TIMEOUT = 3600 };

static const struct scenario *model_verdict(const struct meta *meta, const char *ocaml,
                                            const char *name) {
  for (const struct scenario *verdict = meta->conformance;
       verdict < meta->conformance + meta->conformance_count; verdict++)
    if (same(verdict->ocaml, ocaml) && same(verdict->strategy, name) &&
        same(verdict->scenario, MODEL))
      return verdict;
  return NULL;
}

static void add_verdict(struct meta *meta, struct scenario verdict) {
  *PUSH(meta->conformance, meta->conformance_count) = verdict;
  if (same(verdict.status, "failed"))
    fprintf(stderr, "  %s fails %s: %s\n", verdict.strategy, verdict.scenario, verdict.detail);
}

static void print_replay(const struct meta *meta, const struct toolchain *toolchain,
                         const struct scope *scope, const char *name) {
  struct list failed = {0};
  for (const struct scenario *s = meta->conformance; s && s->scenario; s++)
    if (same(s->ocaml, toolchain->label) && same(s->strategy, name) && same(s->status, "failed"))
      list_add(&failed, s->scenario);
  struct list words =
      LIST("make", "-C", home_directory(), "check", format("IMPL=%s", name),
           tree_externals(scope, toolchain->source), format("OCAML=%s", toolchain->source),
           format("SEED=%lld", meta->seed), format("SCENARIOS=%s", list_join(&failed, " ")));
  if (failed.count > 0)
    fprintf(stderr, "  Replay with: %s\n", shell_line(&words));
}

static void run_suite(struct meta *meta, const struct toolchain *toolchain,
                      const struct scope *scope, const char *name, bool whole) {
  const char *ocaml = toolchain->label, *program = format("conformance/%s", name);
  fprintf(stderr, "Checking the conformance of %s on OCaml %s\n", name, ocaml);
  struct order order = {.source = toolchain->source, .scope = scope, .programs = LIST(program)};
  struct list argv = LIST(format("%s/%s", tree_build(order).bin, program), "--json", "--seed",
                          format("%lld", meta->seed), whole ? NULL : PLAIN);
  struct outcome suite = process_run((struct process){.argv = argv, .timeout = SUITE_TIMEOUT});
  struct list lines = list_split(suite.output, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    json_t *line = json_loads(lines.items[i], 0, NULL);
    if (*text_at(line, "scenario"))
      add_verdict(meta,
                  (struct scenario){ocaml, name, copy(text_at(line, "scenario")),
                                    copy(text_at(line, "group")), copy(text_at(line, "status")),
                                    copy(text_at(line, "detail"))});
    json_decref(line);
  }
  const char *silence = format("the suite gave no verdict: %s", outcome_text(&suite));
  if (!model_verdict(meta, ocaml, name))
    add_verdict(meta, (struct scenario){ocaml, name, MODEL, PLAIN, "failed", silence});
  print_replay(meta, toolchain, scope, name);
}

void conformance_run(struct meta *meta, const struct plan *plan, const struct scope *scope,
                     bool whole) {
  for (size_t i = 0; i < plan->toolchain_count; i++)
    for (size_t j = 0; j < scope->outsiders.count; j++)
      run_suite(meta, &plan->toolchains[i], scope, scope->outsiders.items[j], whole);
}

const char *conformance_objection(const struct meta *meta, const char *ocaml,
                                  const char *strategy) {
  for (size_t i = 0; i < meta->conformance_count; i++) {
    const struct scenario *s = &meta->conformance[i];
    if (!same(s->ocaml, ocaml) || !same(s->strategy, strategy))
      continue;
    if (same(s->scenario, MODEL) && !same(s->status, "ok"))
      return format("not timed, since it does not pass the model test: %s", s->detail);
    if (same(s->group, PLAIN) && scenario_lost_a_root(s))
      return format("not timed, since it loses roots in the scenario %s: %s", s->scenario,
                    s->detail);
  }
  return NULL;
}
