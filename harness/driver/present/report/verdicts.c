/* The claims, their evidence, and the published numbers beside ours. */
#include "driver/present/report/report.h"

#include "driver/base/text.h"

static const char *claim_label(const struct analysis *analysis, const struct judgement *judgement) {
  return analysis->run->compilers.count > 1
             ? format("%s on %s", judgement->claim->name, judgement->ocaml)
             : judgement->claim->name;
}

const char *published_text(const struct ruling *ruling) {
  return isnan(ruling->published) && ruling->ratio.n ? "none"
                                                     : quantity(ruling->published, "ratio");
}

static void add_verdict(struct table *table, const struct claim *claim,
                        const struct ruling *ruling) {
  table_word(table, verdict_names[ruling->verdict]);
  table->cells[table->count - 1].style = verdict_names[ruling->verdict];
  table_number(table, ratio_text(ruling->ratio, claim->metric), ruling->ratio.value);
  table_number(table, published_text(ruling), ruling->published);
  table_word(table, ruling_text(claim, ruling));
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
  struct table table = {.style = "claims",
                        .columns = LIST("claim", "verdict", "ours [95%]", "published", "test")};
  struct list sources = {0};
  for (size_t i = 0; i < analysis->claims.count; i++) {
    const struct judgement *judgement = &analysis->claims.items[i];
    const struct topic *study = study_topic(&analysis->study, "study", judgement->claim->source);
    table_word(&table, format("%s: %s", claim_label(analysis, judgement), judgement->claim->words));
    add_verdict(&table, judgement->claim, judgement->weakest);
    list_add_new(&sources, study ? study->title : "The experiment's own claims");
  }
  document_table(report->document, &table);
  document_links(
      report->document,
      format("%s, on OCaml %s. Of a claim's tests, this shows the one nearest to failing.",
             list_join(&sources, ". "), list_join(&analysis->run->compilers, " and ")),
      &(struct link){"All the tests", "evidence-for-the-claims"}, 1);
  struct list advice = untested_advice(analysis);
  document_list(report->document, &advice);
}

void write_evidence(const struct report *report) {
  const struct analysis *analysis = report->analysis;
  document_paragraph(
      report->document,
      "A test holds if the whole 95% interval of its ratio is on the claimed side of "
      "the bound, fails if it is wholly on the other side, and is otherwise "
      "inconclusive. It is untested if the run lacks it, or has it only at a size "
      "where the answer may differ. A claim holds if all its tests do, and fails if "
      "any does. A verdict is for this machine. claims.csv has this table.");
  struct table table = {.style = "claims",
                        .columns =
                            LIST("claim", "verdict", "ours [95%]", "published", "test", "why")};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++) {
      table_word(&table, claim_label(analysis, &analysis->claims.items[i]));
      add_verdict(&table, analysis->claims.items[i].claim, ruling);
      table_word(&table, ruling->reason);
    }
  document_table(report->document, &table);
}

/* With few columns, ours has its interval and theirs a column of its own. */
static void add_published_row(struct table *table, const struct published *theirs,
                              const struct sweep *cases, const char *strategy, bool roomy) {
  const char *divisor = cases->cases[0]->baseline;
  bool any = false;
  for (size_t i = 0; i < cases->count; i++)
    any |= case_cell(cases->cases[i], strategy) && !same(strategy, divisor);
  if (any)
    table_word(table, strategy);
  for (size_t i = 0; any && i < cases->count; i++) {
    const struct run_case *c = cases->cases[i];
    const struct cell *cell = case_cell(c, strategy);
    struct estimate ours = paired_ratio(cell, case_cell(c, divisor), "time");
    double ratio = published_value(theirs, c, strategy) / published_value(theirs, c, divisor);
    const char *our_text = !ours.n                   ? cell_absence(cell)
                           : roomy || is_bound(ours) ? ratio_text(ours, "time")
                                                     : quantity(ours.value, "ratio");
    table_number(table,
                 roomy || isnan(ratio) ? our_text
                                       : format("%s (%s)", our_text, quantity(ratio, "ratio")),
                 ours.value);
    if (roomy)
      table_estimate(table, exactly(ratio), "ratio");
  }
}

void write_published(const struct report *report) {
  const struct study *study = &report->analysis->study;
  const struct run *run = report->analysis->run;
  struct list credited = {0};
  for (size_t i = 0; i < run->compilers.count * study->published_count; i++) {
    const char *ocaml = run->compilers.items[i / study->published_count];
    const struct published *theirs = &study->published[i % study->published_count];
    const struct topic *source = study_topic(study, "study", theirs->source);
    struct sweep cases =
        sweep_along(select_cases(&theirs->cases, &run->plan, ocaml), theirs->along);
    if (cases.count == 0)
      continue;
    if (source && !list_has(&credited, source->name))
      document_paragraph(report->document, source->about);
    list_add(&credited, theirs->source);
    bool roomy = !cases.numeric;
    struct table table = {.caption =
                              format("%s: time ÷ %s, ours on OCaml %s and published on %s%s",
                                     theirs->title, cases.cases[0]->baseline, ocaml,
                                     theirs->cases.compiler, roomy ? "" : " (in parentheses)"),
                          .columns = LIST("strategy")};
    for (size_t j = 0; j < cases.count; j++) {
      const char *value = case_value(cases.cases[j], theirs->along);
      list_add(&table.columns,
               roomy ? format("%s, ours", value) : format("%s %s", theirs->along, value));
      if (roomy)
        list_add(&table.columns, "published");
    }
    for (size_t j = 0; j < theirs->values.count; j += theirs->columns.count + 1)
      add_published_row(&table, theirs, &cases, theirs->values.items[j], roomy);
    document_table(report->document, &table);
    if (*theirs->about && table.count)
      document_paragraph(report->document, theirs->about);
  }
}
