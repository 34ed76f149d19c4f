/* The claims, their evidence, and the published numbers beside ours. */
#include "driver/present/report/report.h"

static const char *claim_label(const struct analysis *analysis, const struct judgement *judgement) {
  return analysis->run->compilers.count > 1
             ? format("%s on %s", judgement->claim->name, judgement->ocaml)
             : judgement->claim->name;
}

const char *published_text(const struct ruling *ruling) {
  return isnan(ruling->published) && ruling->ratio.n ? "none"
                                                     : quantity(ruling->published, "ratio");
}

const char *processors_text(const struct analysis *analysis) {
  struct list names = {0};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++)
      if (ruling->over && *case_host(analysis->run, ruling->over->of)->cpu)
        list_add_new(&names, case_host(analysis->run, ruling->over->of)->cpu);
  return names.count ? list_join(&names, " and ") : "an unknown processor";
}

static void add_verdict(struct table *table, const struct claim *claim,
                        const struct ruling *ruling) {
  const char *verdict = ruling->is_moot ? "no evidence" : verdict_names[ruling->verdict];
  const struct cell *stopped = !is_bound(ruling->ratio) ? NULL
                               : ruling->over->stopped  ? ruling->over
                                                        : ruling->under;
  bool failing = ruling->over && ruling->under &&
                 (fails_conformance(ruling->over->run, ruling->over->strategy) ||
                  fails_conformance(ruling->over->run, ruling->under->strategy));
  table_word(table, verdict);
  table->cells[table->count - 1].style = verdict_names[ruling->verdict];
  table_number(table, ratio_text(ruling->ratio, claim->metric), ruling->ratio.value);
  table_number(table, published_text(ruling), fmax(ruling->published, 0));
  table_word(table,
             format("%s%s%s", ruling_text(claim, ruling), failing ? FAILING_MARK : "",
                    stopped ? format("; %s was stopped on purpose", stopped->strategy) : ""));
}

struct list untested_advice(const struct analysis *analysis) {
  const struct judgements *claims = &analysis->claims;
  struct list commands = {0}, sentences = {0}, *names = NULL;
  size_t count = 0;
  for (size_t i = 0; i < claims->count; i++)
    for (const struct ruling *ruling = claims->items[i].rulings; ruling->test; ruling++) {
      if (!*ruling->command)
        continue;
      const char *command = with_compilers(analysis->run, ruling->command);
      list_add_new(&commands, command);
      if (commands.count > count)
        PUSH(names, count);
      list_add_new(&names[list_index(&commands, command)], claims->items[i].claim->name);
    }
  for (size_t i = 0; i < count; i++)
    list_add_format(&sentences, "To test %s: %s", list_join(&names[i], ", "), commands.items[i]);
  return sentences;
}

void write_claims(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  struct table table = {.style = "claims verdicts",
                        .columns =
                            LIST(format("claim, judged on %s", processors_text(analysis)),
                                 "verdict", "ours [95%]", "published", "test nearest to failing")};
  struct list sources = {0}, advice = untested_advice(analysis);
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
  document_list(report->document, &advice);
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
static void add_published_row(struct table *table, const struct published *theirs,
                              const struct sweep *cases, const char *strategy) {
  const char *divisor = cases->cases[0]->baseline;
  bool any = false;
  for (size_t i = 0; i < cases->count; i++)
    any |= case_cell(cases->cases[i], strategy) && !same(strategy, divisor);
  if (any)
    table_word(table, strategy);
  for (size_t i = 0; any && i < cases->count; i++) {
    const struct run_case *c = cases->cases[i];
    struct estimate ours = paired_ratio(case_cell(c, strategy), case_cell(c, divisor), "time");
    double ratio = published_value(theirs, c, strategy) / published_value(theirs, c, divisor);
    const char *text =
        !ours.n
            ? cell_absence(case_cell(c, strategy))
            : ratio_text(cases->numeric && !is_bound(ours) ? exactly(ours.value) : ours, "time");
    table_number(table, isnan(ratio) ? text : format("%s (%s)", text, quantity(ratio, "ratio")),
                 ours.value);
  }
}

void write_published(const struct report *report) {
  const struct study *study = &report->analysis->study;
  const struct run *run = report->analysis->run;
  struct list said = {0};
  for (size_t i = 0; i < run->compilers.count * study->published_count; i++) {
    const char *ocaml = run->compilers.items[i / study->published_count];
    const struct published *theirs = &study->published[i % study->published_count];
    struct sweep all = select_cases(&theirs->cases, &run->plan, ocaml), cases = {0};
    for (size_t j = 0; j < all.count; j++) {
      if (!all.cases[j]->rounds[PASS_TIME])
        continue;
      const char *caveat = study_caveat(study, &run->plan, all.cases[j], NULL);
      list_add_new(&said, study_credit(study, theirs->source)
                              ? study_credit(study, theirs->source)->words
                              : "");
      list_add_new(&said, *caveat ? caveat : theirs->about);
      if (!*caveat)
        *PUSH(cases.cases, cases.count) = all.cases[j];
    }
    if ((cases = sweep_along(cases, theirs->along)).count == 0)
      continue;
    struct table table = {
        .caption = format("%s: time ÷ %s, ours on OCaml %s (and published, on %s)", theirs->title,
                          cases.cases[0]->baseline, ocaml, theirs->cases.compiler),
        .columns = LIST("strategy")};
    for (size_t j = 0; j < cases.count; j++)
      list_add_format(&table.columns, "%s%s", cases.numeric ? format("%s ", theirs->along) : "",
                      case_value(cases.cases[j], theirs->along));
    for (size_t j = 0; j < theirs->values.count; j += theirs->columns.count + 1)
      add_published_row(&table, theirs, &cases, theirs->values.items[j]);
    document_table(report->document, &table);
  }
  list_remove(&said, "");
  document_list(report->document, &said);
}
