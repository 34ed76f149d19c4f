/* What the run shows, in short. */
#include "driver/report/sections.h"

#include "driver/base/text.h"
#include "driver/report/claims.h"
#include "driver/report/published.h"
#include "driver/results/metrics.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <string.h>

static bool is_contender(const struct cell *cell) {
  return !strstr(" ocaml ocaml_ref gc local control ", format(" %s ", cell->strategy));
}

static bool is_paired(const struct run_case *c, const char *metric) {
  return has_ratios(c, metric) && same(metric, pass_names[c->cells[0].run->plan.metric]);
}

/* Of the strategies that register roots, the one with the least or the greatest median. */
static const struct cell *extreme(const struct run_case *c, const char *metric, double sign) {
  const struct cell *found = NULL;
  double best = -INFINITY;
  bool paired = is_paired(c, metric);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    double value =
        sign * (paired ? baseline_ratio(c, cell, metric) : cell_median(cell, metric)).value;
    if (is_contender(cell) && value > best) {
      best = value;
      found = cell;
    }
  }
  return found;
}

static const char *standing(const struct run_case *c, const struct cell *cell, const char *metric) {
  return format("%s %s", cell->strategy,
                is_paired(c, metric)
                    ? cost_ratio_text(baseline_ratio(c, cell, metric), metric)
                    : quantity(cell_median(cell, metric).value, metric_unit(cell->run, metric)));
}

static const char *ties(const struct run_case *c, const struct cell *least) {
  struct list names = {0};
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++) {
    struct estimate ratio = judged_ratio(cell, least);
    if (cell == least || cell_is_control(cell) || ratio.n == 0)
      continue;
    if (isnan(ratio.low))
      list_add_new(&names, "(too few rounds)");
    else if (ratio.low <= 1 && ratio.high >= 1)
      list_add(&names, cell->strategy);
  }
  return names.count ? list_join(&names, ", ") : "(none)";
}

static void add_range(struct table *table, const struct run *run, const struct run_case *c,
                      const char *metric) {
  const struct cell *least = extreme(c, metric, -1), *most = extreme(c, metric, 1);
  if (!least || !most)
    return;
  table_word(table, case_name(run, c));
  table_word(table,
             is_paired(c, metric) ? format("%s ÷ %s", metric, c->baseline) : metric_title(metric));
  table_word(table, standing(c, least, metric));
  table_word(table, most == least ? "" : standing(c, most, metric));
  if (is_paired(c, metric))
    table_word(table, ties(c, least));
}

static void write_ranges(struct document *document, const struct run *run,
                         const struct sweeps *sweeps) {
  enum { MOST_SWEEPS = 24 };
  struct table costs = {.caption = "Cost, among the strategies that register roots",
                        .columns = LIST("case", "measure", "least [95%]", "most [95%]",
                                        "no measurable difference from the least")};
  struct table others = {.caption = "Other measures, without intervals",
                         .columns = LIST("case", "measure", "least", "most")};
  for (size_t i = 0; i < sweeps->count && i < MOST_SWEEPS; i++) {
    const struct run_case *c = sweeps->items[i].cases[sweeps->items[i].count - 1];
    const char *metric = case_headline_metric(run, c);
    if (!metric)
      continue;
    add_range(is_paired(c, metric) ? &costs : &others, run, c, metric);
    if (list_has(&c->tags, "global_roots") || list_has(&c->tags, "server") || !c->tags.count)
      if (!same(metric, "pause_max"))
        add_range(&others, run, c, "pause_max");
  }
  document_table(document, &costs);
  document_table(document, &others);
}

void write_findings(struct document *document, const struct run *run, const struct sweeps *sweeps) {
  struct list findings = {0};
  add_problem_findings(&findings, run);
  if (has_published_cases(run))
    add_claim_findings(&findings, run);
  list_add(&findings, noise_sentence(run));
  for (size_t i = 0; i < run->plan.case_count; i++)
    if (case_is_reduced(run, &run->plan.cases[i])) {
      list_add_format(&findings, "The %s profile has reduced sizes, which each figure states.",
                      run->meta.profile);
      break;
    }
  document_list(document, &findings);
  write_ranges(document, run, sweeps);
}
