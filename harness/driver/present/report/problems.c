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

struct list problem_sentences(const struct analysis *analysis) {
  const struct run *run = analysis->run;
  struct list kinds = LIST("failed", "timeout", "not run", "pauses invalid");
  struct list words = LIST("FAILED, and so without results", "Timed out",
                           "Not run, since the run is incomplete", "Pauses left out as invalid");
  for (size_t i = 0; i < analysis->study.caution_count; i++) {
    list_add(&kinds, analysis->study.cautions[i].name);
    list_add_format(&words, "Marked as %s", analysis->study.cautions[i].name);
  }
  struct list *strategies = allocate(kinds.count + 1, sizeof *strategies), sentences = {0};
  struct list *workloads = allocate(kinds.count + 1, sizeof *workloads), failing = {0};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count; c++)
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      const char *kind = problem_of(analysis, cell).kind;
      size_t place = kind ? list_index(&kinds, kind) : kinds.count;
      list_add_new(&strategies[place], cell->strategy);
      list_add_new(&workloads[place], c->workload);
    }
  for (size_t i = 0; i < kinds.count; i++)
    if (strategies[i].count)
      list_add_format(&sentences, "%s: %s, in cases of %s.", words.items[i],
                      list_join(&strategies[i], ", "), list_join(&workloads[i], ", "));

  for (size_t i = 0; i < run->strategies.count; i++)
    if (fails_conformance(run, run->strategies.items[i]))
      list_add_format(&failing, "%s" FAILING_MARK, run->strategies.items[i]);
  if (failing.count)
    list_add_format(&sentences, "Failed conformance scenarios, which the report lists: %s.",
                    list_join(&failing, ", "));
  return sentences;
}

void write_problems(const struct report *report) {
  const struct run *run = report->analysis->run;
  struct table table = {.columns = LIST("case", "strategies", "status", "cause")};
  for (const struct run_case *c = run->plan.cases; c < run->plan.cases + run->plan.case_count;
       c++) {
    /* Cells that went wrong alike share the row of the first. */
    size_t first_row = table.count;
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
      struct problem problem = problem_of(report->analysis, cell);
      size_t row = first_row;
      if (!problem.kind)
        continue;
      while (row < table.count && !(same(table.cells[row + 2].text, problem.kind) &&
                                    same(table.cells[row + 3].text, problem.cause)))
        row += table.columns.count;
      if (row < table.count) {
        table.cells[row + 1].text = format("%s, %s", table.cells[row + 1].text, cell->strategy);
        continue;
      }
      table_words(&table, LIST(case_name(run, c), cell->strategy, problem.kind, problem.cause));
    }
  }
  if (table.count == 0)
    document_paragraph(report->document, "Nothing failed, timed out or was skipped.");
  document_table(report->document, &table);
}
