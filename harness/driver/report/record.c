/* What went wrong, what was run and where. */
#include "driver/report/sections.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

/* What keeps a cell's results from being whole, or NULL. */
static const char *problem_of(const struct run_case *c, const struct cell *cell) {
  if (cell_worst_status(cell) > STATUS_OK)
    return status_names[cell_worst_status(cell)];
  for (int pass = 0; pass < PASS_COUNT; pass++)
    if (cell->status[pass] == STATUS_NOT_RUN && cell_is_planned(c, cell, pass))
      return "not run";
  return cell->pauses_invalid ? "pauses invalid" : NULL;
}

static const char *cause_of(const struct cell *cell) {
  return cell->cause            ? cell->cause
         : cell->pauses_invalid ? cell->pauses_invalid
                                : "the run ended before this";
}

void add_problem_findings(struct list *findings, const struct run *run) {
  static const struct {
    const char *problem, *words;
  } kinds[] = {{"failed", "FAILED, and so without results"},
               {"timeout", "Timed out"},
               {"not run", "Not run, since the run is incomplete"},
               {"pauses invalid", "Pauses left out as invalid"}};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    struct list strategies = {0}, workloads = {0};
    for (const struct run_case *c = run->cases; c < run->cases + run->case_count; c++)
      for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
        const char *problem = problem_of(c, cell);
        if (problem && same(problem, kinds[i].problem)) {
          list_add_new(&strategies, cell->strategy);
          list_add_new(&workloads, c->workload);
        }
      }
    if (strategies.count)
      list_add_format(findings, "%s: %s, in cases of %s.", kinds[i].words,
                      text_join(&strategies, ", "), text_join(&workloads, ", "));
  }

  struct list failing = {0};
  size_t index;
  json_t *result;
  json_array_foreach (json_object_get(run->meta, "conformance"), index, result)
    if (same(text_at(result, "status"), "failed"))
      list_add_new(&failing, text_at(result, "strategy"));
  if (failing.count)
    list_add_format(findings, "Failed conformance scenarios, which the report lists: %s.",
                    text_join(&failing, ", "));
}

static bool same_problem(const struct run_case *c, const struct cell *a, const struct cell *b) {
  const char *ours = problem_of(c, a), *theirs = problem_of(c, b);
  return ours && theirs && same(ours, theirs) && same(cause_of(a), cause_of(b));
}

void write_problems(struct document *document, const struct run *run) {
  struct table table = {.columns = LIST("case", "strategies", "status", "cause")};
  for (const struct run_case *c = run->cases; c < run->cases + run->case_count; c++)
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      /* Cells that went wrong alike share the row of the first. */
      struct list alike = {0};
      for (const struct cell *other = c->cells; other < c->cells + c->cell_count; other++)
        if (same_problem(c, cell, other))
          list_add(&alike, other->strategy);
      if (alike.count && same(alike.items[0], cell->strategy)) {
        table_word(&table, case_name(run, c));
        table_word(&table, text_join(&alike, ", "));
        table_word(&table, problem_of(c, cell));
        table_word(&table, cause_of(cell));
      }
      list_free(&alike);
    }
  if (table.count == 0)
    document_paragraph(document, "Nothing failed, timed out or was skipped.");
  document_table(document, &table);
}

/* A row for each object of the array, and a column for each key. Frees the keys. */
static void write_objects(struct document *document, const char *caption, const json_t *array,
                          struct list keys) {
  struct table table = {.caption = caption, .columns = keys};
  for (size_t row = 0; row < json_array_size(array); row++)
    for (size_t i = 0; i < keys.count; i++) {
      const json_t *object = json_array_get(array, row);
      const json_t *value = json_object_get(object, keys.items[i]);
      if (json_is_number(value))
        table_number(&table, text("%g", json_number_value(value)), json_number_value(value));
      else
        table_word(&table, text_at(object, keys.items[i]));
    }
  document_table(document, &table);
}

void write_conformance(struct document *document, const struct run *run) {
  json_t *results = json_object_get(run->meta, "conformance"), *result, *others = json_array();
  json_t *passes = json_object();
  size_t index;
  json_array_foreach (results, index, result) {
    bool passed = same(text_at(result, "status"), "ok");
    const char *who = text("%s on OCaml %s", text_at(result, "strategy"), text_at(result, "ocaml"));
    json_object_set_new(passes, who,
                        json_integer(json_integer_value(json_object_get(passes, who)) + passed));
    if (!passed)
      json_array_append(others, result);
  }
  document_paragraph(document,
                     json_array_size(results)
                         ? "Outside strategies take the conformance suite before they are timed. "
                           "One that fails the scenario \"model\" loses roots, and is not timed."
                         : "This run checked only checksums. The conformance suite runs first for "
                           "outside strategies, and under make check for any.");
  struct list counts = {0};
  const char *who;
  json_object_foreach (passes, who, result)
    list_add_format(&counts, "%s passed %lld scenarios.", who, json_integer_value(result));
  document_list(document, &counts);
  write_objects(document, "Scenarios failed or skipped", others,
                LIST("strategy", "ocaml", "scenario", "group", "status", "detail"));
  json_decref(others);
  json_decref(passes);
}

static void write_major_scans(struct document *document, const struct run *run) {
  struct table table = {.caption = "How each strategy's roots were scanned in a major cycle",
                        .columns = LIST("strategy")};
  for (size_t i = 0; i < run->compilers.count; i++)
    list_add_format(&table.columns, "major_scan on OCaml %s", run->compilers.items[i]);
  for (size_t row = 0; row < run->strategies.count; row++) {
    size_t start = table.count;
    bool any = false;
    table_word(&table, run->strategies.items[row]);
    for (size_t i = 0; i < run->compilers.count; i++) {
      struct list scans = {0};
      for (const struct run_case *c = run->cases; c < run->cases + run->case_count; c++) {
        const struct cell *cell = case_cell(c, run->strategies.items[row]);
        if (cell && cell->major_scan && same(c->ocaml, run->compilers.items[i]))
          list_add_new(&scans, cell->major_scan);
      }
      any |= scans.count > 0;
      table_word(&table, text_join(&scans, " or, by case, "));
    }
    if (!any)
      table.count = start;
  }
  document_table(document, &table);
}

void write_how_to_repeat(struct document *document, const struct run *run) {
  const char *commit = text_at(run->meta, "commit");
  document_paragraph(document,
                     text("This run began at %s, with seed %lld, and holds %zu samples. To repeat "
                          "it, in a checkout of rootbench%s:",
                          text_at(run->meta, "created"),
                          json_integer_value(json_object_get(run->meta, "seed")), run->sample_count,
                          *commit ? text(" at commit %s", commit) : ""));
  document_code(document, text_at(run->meta, "command"));
  write_objects(
      document, "Machines", json_object_get(run->meta, "hosts"),
      LIST("name", "cpu", "cores", "kernel", "governor", "clocksource", "load", "ocamlrunparam"));
  write_objects(document, "Builds", json_object_get(run->meta, "builds"),
                LIST("ocaml", "variant", "params", "cc", "cflags"));
  write_major_scans(document, run);
}
