/* One table of strategies against cases, small enough for the page of a paper. */
#include "driver/present/report/report.h"

enum { FEW_CASES = 12, CASES_A_TABLE = 5, MOST_TABLES = 8 };

static void add_once(struct sweep *cases, struct map *seen, const struct run_case *c) {
  if (map_get(seen, case_identity(c)))
    return;
  map_set(seen, case_identity(c), c);
  *PUSH(cases->cases, cases->count) = c;
}

struct sweep cases_to_show(const struct analysis *analysis) {
  struct sweep cases = {0};
  struct map seen = {0};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++)
      if (ruling->over)
        add_once(&cases, &seen, ruling->over->of);
  struct sweep ends = sweeps_ends(analysis->sweeps, analysis->run->plan.case_count <= FEW_CASES);
  for (size_t i = 0; i < ends.count; i++)
    add_once(&cases, &seen, ends.cases[i]);
  return cases;
}

/* The farther end of the interval gives its ±, so that it never looks narrower than it is. */
static const char *short_ratio(struct estimate ratio, const char *metric) {
  if (is_bound(ratio))
    return format("%s %s", isinf(ratio.high) ? ">" : "<", quantity(quoted_value(ratio), "ratio"));
  const char *value = ratio_text(exactly(ratio.value), metric);
  if (!has_interval(ratio) || same(metric, pass_names[PASS_INSTRUCTIONS]))
    return value;
  double reach = fmax(ratio.high - ratio.value, ratio.value - ratio.low) / ratio.value;
  return format("%s ±%.0f%%", value, ceil(100 * reach - 1e-6));
}

static void add_ratio(const struct analysis *analysis, struct table *table,
                      const struct cell *cell) {
  const char *metric = cost_metric(analysis->run);
  struct estimate ratio = baseline_ratio(cell, metric);
  if (!cell) {
    table_word(table, "");
  } else if (ratio.n == 0) {
    table_word(table, cell_absence(cell));
  } else if (same(cell->strategy, cell->of->baseline)) {
    const char *unit = measure_of(analysis, cell->of, metric).unit;
    table_number(table, format("1 = %s", quantity(cell_median(cell, metric).value, unit)), 1);
  } else {
    table_number(table, short_ratio(ratio, metric), quoted_value(ratio));
  }
}

static void write_part(const struct report *report, struct sweep cases, const char *caption) {
  const struct run *run = report->analysis->run;
  struct table table = {.caption = caption, .columns = LIST("strategy")};
  struct list strategies = strategies_in_order(run);
  for (size_t i = 0; i < cases.count; i++)
    list_add(&table.columns, case_name(run, cases.cases[i]));
  for (size_t row = 0; row < strategies.count; row++) {
    const struct cell *any = NULL;
    for (size_t i = 0; i < cases.count && !any; i++)
      any = case_cell(cases.cases[i], strategies.items[row]);
    if (!any)
      continue;
    table_word(&table, strategy_text(any));
    for (size_t i = 0; i < cases.count; i++)
      add_ratio(report->analysis, &table, case_cell(cases.cases[i], strategies.items[row]));
  }
  document_table(report->document, &table);
}

void write_overview(const struct report *report) {
  const char *metric = cost_metric(report->analysis->run);
  struct sweep all = cases_to_show(report->analysis), cases = {0};
  for (size_t i = 0; i < all.count; i++)
    if (has_ratios(all.cases[i], metric) && cases.count < (size_t)CASES_A_TABLE * MOST_TABLES)
      *PUSH(cases.cases, cases.count) = all.cases[i];
  if (cases.count == 0)
    return;
  document_paragraph(report->document,
                     format("Each figure is a strategy's %s ÷ the baseline's, which reads 1. The "
                            "95%% interval lies within the ±. These are %zu cases of %zu.",
                            metric, cases.count, report->analysis->run->plan.case_count));
  for (size_t from = 0; from < cases.count; from += CASES_A_TABLE) {
    struct sweep part = {.cases = cases.cases + from,
                         .count = MIN(CASES_A_TABLE, cases.count - from)};
    write_part(report, part, from ? format("Part %zu", from / CASES_A_TABLE + 1) : NULL);
  }
}
