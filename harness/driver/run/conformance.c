#include "driver/run/conformance.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"

#include <stdlib.h>

/* Whoever fails this scenario loses roots in plain use. */
#define MODEL "model"

/* Each scenario has a timeout of its own; this one is for a suite that hangs outside them. */
enum { SUITE_TIMEOUT = 3600 };

static const json_t *model_verdict(const json_t *verdicts, const char *ocaml, const char *name) {
  json_t *wanted = json_pack("{ss ss ss}", "ocaml", ocaml, "strategy", name, "scenario", MODEL);
  const json_t *verdict = find_alike(verdicts, wanted, "ocaml strategy scenario");
  json_decref(wanted);
  return verdict;
}

static void add_verdict(json_t *verdicts, const char *ocaml, const char *name, json_t *line) {
  if (*text_at(line, "scenario")) {
    json_t *verdict = json_pack("{ss ss}", "ocaml", ocaml, "strategy", name);
    json_object_update(verdict, line);
    json_array_append_new(verdicts, verdict);
    if (same(text_at(line, "status"), "failed"))
      fprintf(stderr, "  %s fails %s: %s\n", name, text_at(line, "scenario"),
              text_at(line, "detail"));
  }
  json_decref(line);
}

static void check(json_t *verdicts, const struct plan *plan, const char *ocaml, const char *name) {
  fprintf(stderr, "Checking the conformance of %s on OCaml %s\n", name, ocaml);
  struct list program = {0}, argv = {0};
  list_add_format(&program, "conformance/%s", name);
  json_t *description = tree_build(ocaml, "lto", "", plan->externals, &program);
  list_add_format(&argv, "%s/%s", text_at(description, "bin"), program.items[0]);
  list_add(&argv, "--json");
  list_add(&argv, "--seed");
  list_add_format(&argv, "%lld", plan->experiment.seed);
  if (!plan->whole_conformance)
    list_add(&argv, MODEL);
  struct outcome suite = process_run((struct process){.argv = argv, .timeout = SUITE_TIMEOUT});

  struct list lines = list_split(suite.output, "\n");
  for (size_t i = 0; i < lines.count; i++)
    add_verdict(verdicts, ocaml, name, json_loads(lines.items[i], 0, NULL));
  if (!model_verdict(verdicts, ocaml, name)) {
    char *end = outcome_text(&suite);
    add_verdict(verdicts, ocaml, name,
                json_pack("{ss ss ss ss+}", "scenario", MODEL, "group", "plain", "status", "failed",
                          "detail", "the suite gave no verdict: ", end));
    free(end);
  }
  list_free(&lines);
  list_free(&program);
  outcome_free(&suite);
  json_decref(description);
}

json_t *conformance_run(const struct plan *plan) {
  json_t *verdicts = json_array();
  for (size_t i = 0; i < json_array_size(plan->cases); i++) {
    const char *ocaml = text_at(json_array_get(plan->cases, i), "ocaml");
    for (size_t j = 0; j < plan->outsiders.count; j++)
      if (!model_verdict(verdicts, ocaml, plan->outsiders.items[j]))
        check(verdicts, plan, ocaml, plan->outsiders.items[j]);
  }
  return verdicts;
}

char *conformance_objection(const json_t *verdicts, const char *ocaml, const char *strategy) {
  const json_t *verdict = model_verdict(verdicts, ocaml, strategy);
  if (!verdict || same(text_at(verdict, "status"), "ok"))
    return NULL;
  return format("not timed, since it does not pass the model test: %s", text_at(verdict, "detail"));
}
