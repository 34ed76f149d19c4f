/* The claims, their evidence, and the published numbers beside ours. */
#include "driver/present/report/report.h"

static const char *claim_label(const struct analysis *analysis, const struct judgement *judgement) {
  if (analysis->run->compilers.count > 1)
    return format("%s on %s", judgement->claim->name, judgement->ocaml);
  return judgement->claim->name;
}

const char *published_text(const struct ruling *ruling) {
  if (isnan(ruling->published) && ruling->ratio.n)
    return "none";
  return quantity(ruling->published, "ratio");
}

const char *processors_text(const struct analysis *analysis) {
  struct list names = {0};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++)
      if (ruling->over)
        list_add_new(&names, case_host(analysis->run, ruling->over->of)->cpu);
  if (names.count == 0)
    list_add(&names, case_host(analysis->run, NULL)->cpu);
  list_remove(&names, "");
  return names.count ? list_join(&names, " and ") : "an unknown processor";
}

/* The test, and what the reader must know of its two strategies. */
static const char *test_text(const struct claim *claim, const struct ruling *ruling) {
  const struct cell *over = ruling->over, *under = ruling->under;
  const char *text = ruling_text(claim, ruling);
  if (!over || !under)
    return text;
  if (fails_conformance(over->run, over->strategy) || fails_conformance(over->run, under->strategy))
    text = format("%s" FAILING_MARK, text);
  if (is_bound(ruling->ratio))
    text = format("%s; %s was stopped on purpose", text, (over->stopped ? over : under)->strategy);
  return text;
}

static void add_verdict(struct table *table, const struct claim *claim,
                        const struct ruling *ruling) {
  table_word(table, ruling->is_moot ? "no evidence" : verdict_names[ruling->verdict]);
  table->cells[table->count - 1].style = verdict_names[ruling->verdict];
  table_ratio(table, ruling->ratio, claim->metric);
  table_number(table, published_text(ruling), fmax(ruling->published, 0));
  table_word(table, test_text(claim, ruling));
}

struct further_test *further_tests(const struct analysis *analysis, size_t *count) {
  const struct judgements *claims = &analysis->claims;
  struct further_test *tests = NULL;
  *count = 0;
  for (size_t i = 0; i < claims->count; i++)
    for (const struct ruling *ruling = claims->items[i].rulings; ruling->test; ruling++) {
      if (!*ruling->command)
        continue;
      const char *command = command_to_type(analysis->run, ruling->command);
      size_t place = 0;
      while (place < *count && !same(tests[place].command, command))
        place++;
      if (place == *count)
        PUSH(tests, *count)->command = command;
      list_add_new(&tests[place].claims, claims->items[i].claim->name);
    }
  return tests;
}

void write_claims(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  struct table table = {.style = "claims verdicts",
                        .columns =
                            LIST(format("claim, judged on %s", processors_text(analysis)),
                                 "verdict", "ours [95%]", "published", "test nearest to failing")};
  struct list sources = {0};
  for (size_t i = 0; i < analysis->claims.count; i++) {
    const struct judgement *judgement = &analysis->claims.items[i];
    const struct remark *study = study_credit(&analysis->study, judgement->claim->source);
    table_word(&table, format("%s: %s", claim_label(analysis, judgement), judgement->claim->words));
    add_verdict(&table, judgement->claim, judgement->weakest);
    list_add_new(&sources, study ? study->title : "The experiment's own claims");
  }
  if (table.count == 0)
    return;
  document_links(report->document,
                 format("%s, on OCaml %s.", list_join(&sources, ". "),
                        list_join(&analysis->run->compilers, " and ")),
                 &(struct link){"All the tests", "#evidence-for-the-claims"}, 1);
  document_table(report->document, &table);
  size_t count;
  const struct further_test *tests = further_tests(analysis, &count);
  for (size_t i = 0; i < count; i++) {
    document_paragraph(report->document, format("To test %s:", list_join(&tests[i].claims, ", ")));
    document_command(report->document, tests[i].command);
  }
}

void write_evidence(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  if (analysis->claims.count == 0)
    return;
  document_paragraph(
      report->document,
      "A test holds if the whole 95% interval of its ratio is on the claimed side of "
      "the bound, fails if it is wholly on the other side, and is otherwise "
      "inconclusive. It is untested if the run lacks it, or has it only at a size "
      "where the answer may differ. A claim holds if all its tests do, and fails if "
      "any does. A verdict is for the processor that gave it.");
  struct table table = {.style = "claims",
                        .columns = LIST(format("claim, judged on %s", processors_text(analysis)),
                                        "verdict", "ours [95%]", "published", "test", "why")};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++) {
      table_word(&table, claim_label(analysis, &analysis->claims.items[i]));
      add_verdict(&table, analysis->claims.items[i].claim, ruling);
      table_word(&table, !*ruling->reason && ruling->over->stopped ? stop_text(ruling->over)
                                                                   : ruling->reason);
    }
  document_table(report->document, &table);
}

/* Each cell has both numbers, so that they stay together where a row wraps. */
static void add_published_cell(struct table *table, const struct published *theirs,
                               const struct run_case *c, const char *strategy, const char *divisor,
                               bool with_interval) {
  struct estimate ours = paired_ratio(case_cell(c, strategy), case_cell(c, divisor), "time");
  double ratio = published_value(theirs, c, strategy) / published_value(theirs, c, divisor);
  const char *text = cell_absence(case_cell(c, strategy));
  if (ours.n)
    text = ratio_text(with_interval || is_bound(ours) ? ours : exactly(ours.value), "time");
  if (!isnan(ratio))
    text = format("%s (%s)", text, quantity(ratio, "ratio"));
  table_number(table, text, quoted_value(ours));
}

static bool any_runs(const struct sweep *cases, const char *strategy) {
  for (size_t i = 0; i < cases->count; i++)
    if (case_cell(cases->cases[i], strategy))
      return true;
  return false;
}

static void write_published_table(const struct report *report, const struct published *theirs,
                                  const struct sweep *cases) {
  const char *divisor = cases->cases[0]->baseline;
  struct table table = {.caption = format("%s: time ÷ %s, ours on OCaml %s (and published, on %s)",
                                          theirs->title, divisor, cases->cases[0]->ocaml,
                                          theirs->cases.compiler),
                        .columns = LIST("strategy")};
  for (size_t i = 0; i < cases->count; i++) {
    const char *value = case_value(cases->cases[i], theirs->along);
    list_add(&table.columns, cases->numeric ? format("%s %s", theirs->along, value) : value);
  }
  for (size_t row = 0; row < theirs->values.count; row += theirs->columns.count + 1) {
    const char *strategy = theirs->values.items[row];
    if (same(strategy, divisor) || !any_runs(cases, strategy))
      continue;
    table_word(&table, strategy);
    for (size_t i = 0; i < cases->count; i++)
      add_published_cell(&table, theirs, cases->cases[i], strategy, divisor, !cases->numeric);
  }
  document_table(report->document, &table);
}

/* The timed cases that these numbers may stand beside. Adds to `notes` what must be said of them.
 */
static struct sweep comparable_cases(const struct analysis *analysis,
                                     const struct published *theirs, const char *ocaml,
                                     struct list *notes) {
  const struct plan *plan = &analysis->run->plan;
  const struct remark *credit = study_credit(&analysis->study, theirs->source);
  struct sweep all = select_cases(&theirs->cases, plan, ocaml), cases = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (!all.cases[i]->rounds[PASS_TIME])
      continue;
    const char *caveat = study_caveat(&analysis->study, plan, all.cases[i], NULL);
    if (credit)
      list_add_new(notes, credit->words);
    list_add_new(notes, *caveat ? caveat : theirs->about);
    if (!*caveat)
      *PUSH(cases.cases, cases.count) = all.cases[i];
  }
  return sweep_along(cases, theirs->along);
}

void write_published(const struct report *report) {
  const struct study *study = &report->analysis->study;
  const struct list *compilers = &report->analysis->run->compilers;
  struct list notes = {0};
  for (size_t i = 0; i < compilers->count; i++)
    for (size_t j = 0; j < study->published_count; j++) {
      const struct published *theirs = &study->published[j];
      struct sweep cases = comparable_cases(report->analysis, theirs, compilers->items[i], &notes);
      if (cases.count)
        write_published_table(report, theirs, &cases);
    }
  list_remove(&notes, "");
  document_list(report->document, &notes);
}
