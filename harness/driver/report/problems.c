/* What went wrong. */
#include "driver/report/sections.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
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
    for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
         c++)
      for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
        const char *problem = problem_of(c, cell);
        if (problem && same(problem, kinds[i].problem)) {
          list_add_new(&strategies, cell->strategy);
          list_add_new(&workloads, c->workload);
        }
      }
    if (strategies.count)
      list_add_format(findings, "%s: %s, in cases of %s.", kinds[i].words,
                      list_join(&strategies, ", "), list_join(&workloads, ", "));
  }

  struct list failing = {0};
  size_t index;
  json_t *result;
  json_array_foreach (json_object_get(meta_to_json(&run->meta), "conformance"), index, result)
    if (same(text_at(result, "status"), "failed"))
      list_add_new(&failing, text_at(result, "strategy"));
  if (failing.count)
    list_add_format(findings, "Failed conformance scenarios, which the report lists: %s.",
                    list_join(&failing, ", "));
}

static bool same_problem(const struct run_case *c, const struct cell *a, const struct cell *b) {
  const char *ours = problem_of(c, a), *theirs = problem_of(c, b);
  return ours && theirs && same(ours, theirs) && same(cause_of(a), cause_of(b));
}

void write_problems(struct document *document, const struct run *run) {
  struct table table = {.columns = LIST("case", "strategies", "status", "cause")};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++)
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      /* Cells that went wrong alike share the row of the first. */
      struct list alike = {0};
      for (const struct cell *other = c->cells; other < c->cells + c->cell_count; other++)
        if (same_problem(c, cell, other))
          list_add(&alike, other->strategy);
      if (alike.count && same(alike.items[0], cell->strategy)) {
        table_word(&table, case_name(run, c));
        table_word(&table, list_join(&alike, ", "));
        table_word(&table, problem_of(c, cell));
        table_word(&table, cause_of(cell));
      }
    }
  if (table.count == 0)
    document_paragraph(document, "Nothing failed, timed out or was skipped.");
  document_table(document, &table);
}
