/* What went wrong. */
#include "driver/present/report/report.h"

/* What keeps a cell's results from being whole, and why. `kind` is NULL if nothing does. */
struct problem {
  const char *kind, *cause;
};

const char *stop_text(const struct cell *cell) {
  return format("%s was stopped on purpose, past %g times the time of %s, so its time is "
                "only a lower bound",
                cell->strategy, cell->of->stop_factor, cell->of->stop_rival);
}

static struct problem problem_of(const struct analysis *analysis, const struct cell *cell) {
  if (same(cell_absence(cell), "stopped"))
    return (struct problem){"stopped", stop_text(cell)};
  if (cell_worst_status(cell) > STATUS_OK)
    return (struct problem){cell_absence(cell), cell->cause ? cell->cause : ""};
  for (int pass = 0; pass < PASS_COUNT; pass++)
    if (cell->status[pass] == STATUS_NOT_RUN && case_rounds(cell->of, cell->strategy, pass) > 0)
      return (struct problem){"not run", "the run ended before this"};
  const struct caution *caution = caution_on(analysis, cell);
  if (cell->pauses_invalid)
    return (struct problem){"pauses invalid", cell->pauses_invalid};
  if (caution)
    return (struct problem){caution->name, caution->words};
  return (struct problem){NULL, NULL};
}

/* "a, b, in cases of w"; NULL if none has that kind of problem. */
static const char *sufferers_of(const struct analysis *analysis, const char *kind) {
  const struct plan *plan = &analysis->run->plan;
  struct list strategies = {0}, workloads = {0};
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++)
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      struct problem problem = problem_of(analysis, cell);
      if (problem.kind && same(problem.kind, kind)) {
        list_add_new(&strategies, cell->strategy);
        list_add_new(&workloads, c->workload);
      }
    }
  if (strategies.count == 0)
    return NULL;
  return format("%s, in cases of %s", list_join(&strategies, ", "), list_join(&workloads, ", "));
}

struct list problem_sentences(const struct analysis *analysis) {
  const struct run *run = analysis->run;
  struct list kinds = LIST("failed", "timeout", "not run", "pauses invalid");
  struct list words = LIST("FAILED, and so without results", "Timed out",
                           "Not run, since the run is incomplete", "Pauses left out as invalid");
  for (size_t i = 0; i < analysis->study.caution_count; i++) {
    list_add(&kinds, analysis->study.cautions[i].name);
    list_add_format(&words, "Marked as %s", analysis->study.cautions[i].name);
  }
  struct list sentences = {0}, failing = {0};
  for (size_t i = 0; i < kinds.count; i++) {
    const char *sufferers = sufferers_of(analysis, kinds.items[i]);
    if (sufferers)
      list_add_format(&sentences, "%s: %s.", words.items[i], sufferers);
  }
  for (size_t i = 0; i < run->strategies.count; i++)
    if (fails_conformance(run, run->strategies.items[i]))
      list_add_format(&failing, "%s" FAILING_MARK, run->strategies.items[i]);
  if (failing.count)
    list_add_format(&sentences, "Failed conformance scenarios, which the report lists: %s.",
                    list_join(&failing, ", "));
  return sentences;
}

/* Cells that went wrong alike share a row. */
static void add_problems(const struct analysis *analysis, struct table *table,
                         const struct run_case *c) {
  struct row {
    struct problem problem;
    struct list strategies;
  } *rows = NULL;
  size_t count = 0;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct problem problem = problem_of(analysis, cell);
    if (!problem.kind)
      continue;
    size_t i = 0;
    while (i < count && !(same(rows[i].problem.kind, problem.kind) &&
                          same(rows[i].problem.cause, problem.cause)))
      i++;
    if (i == count)
      PUSH(rows, count)->problem = problem;
    list_add(&rows[i].strategies, cell->strategy);
  }
  for (size_t i = 0; i < count; i++)
    table_words(table, LIST(case_name(analysis->run, c), list_join(&rows[i].strategies, ", "),
                            rows[i].problem.kind, rows[i].problem.cause));
}

void write_problems(const struct report *report) {
  const struct plan *plan = &report->analysis->run->plan;
  struct table table = {.columns = LIST("case", "strategies", "status", "cause")};
  for (size_t i = 0; i < plan->case_count; i++)
    add_problems(report->analysis, &table, &plan->cases[i]);
  if (table.count == 0)
    document_paragraph(report->document, "Nothing failed, timed out or was skipped.");
  document_table(report->document, &table);
}
