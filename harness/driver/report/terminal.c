/* The table that ends a run: a row for each strategy and a column for each case. */
#include "driver/report/sections.h"

#include "driver/base/memory.h"
#include "driver/base/text.h"
#include "driver/figures/style.h"
#include "driver/results/metrics.h"
#include "driver/results/summary.h"
#include "driver/results/wording.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 3, COLUMN_WIDTH = 25, FEW_CASES = 12, MOST_CASES = 24 };

static void print_padded(const char *string, int width) {
  int padding = width - text_width(string);
  printf("%s%*s", one_line(string), width == 0 ? 0 : padding > 2 ? padding : 2, "");
}

static const char *heading_line(const struct run *run, const struct run_case *c, int line) {
  const char *metric = case_headline_metric(run, c);
  if (line == 0)
    return run->compilers.count > 1 ? format("%s, %s", c->workload, c->ocaml) : c->workload;
  if (line == 1) {
    const char *rest = after(c->label, c->workload);
    return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : short_label(run, c->label);
  }
  if (metric == pass_names[run->plan.metric] && has_ratios(c, metric))
    return format("%s ÷ %s", metric, c->baseline);
  return metric ? metric : "";
}

static const char *cell_text(const struct run_case *c, const struct cell *cell) {
  if (!cell)
    return "";
  const char *metric = case_headline_metric(cell->run, c);
  if (!metric || cell_median(cell, metric).n == 0)
    return cell_absence(cell);
  const struct cell *baseline = case_cell(c, c->baseline);
  const char *absolute = quantity(cell_median(cell, metric).value, metric_unit(cell->run, metric));
  if (metric != pass_names[cell->run->plan.metric] || !has_ratios(c, metric))
    return absolute;
  if (cell == baseline)
    return format("1 = %s", absolute);
  struct estimate judged = judged_ratio(cell, baseline);
  return format("%s%s", cost_ratio_text(paired_ratio(cell, baseline, metric), metric),
                judged.low <= 1 && judged.high >= 1 ? " ~" : "");
}

/* Of the first COLUMNS cases, or those before a NULL. */
static void print_block(const struct run *run, const struct list *rows,
                        const struct run_case **cases) {
  size_t count = 0;
  while (count < COLUMNS && cases[count])
    count++;
  int name_width = 0, widths[COLUMNS] = {0};
  for (size_t i = 0; i < run->strategies.count; i++)
    name_width = (int)fmax(name_width, text_width(run->strategies.items[i]) + 2);
  for (size_t i = 0; i + 1 < count; i++)
    widths[i] = (int)fmax(COLUMN_WIDTH, 2 + fmax(text_width(heading_line(run, cases[i], 0)),
                                                 text_width(heading_line(run, cases[i], 1))));
  for (int line = 0; line < 3; line++) {
    bool any = false;
    for (size_t i = 0; i < count; i++)
      any |= *heading_line(run, cases[i], line) != '\0';
    if (any)
      printf("\n%*s", name_width, "");
    for (size_t i = 0; any && i < count; i++)
      print_padded(heading_line(run, cases[i], line), widths[i]);
  }
  for (size_t row = 0; row < rows->count; row++) {
    const char *strategy = rows->items[row];
    bool any = false;
    for (size_t i = 0; i < count; i++)
      any |= case_cell(cases[i], strategy) != NULL;
    if (!any)
      continue;
    putchar('\n');
    print_padded(strategy, name_width);
    for (size_t i = 0; i < count; i++)
      print_padded(cell_text(cases[i], case_cell(cases[i], strategy)), widths[i]);
  }
  putchar('\n');
}

static int by_style(const void *a, const void *b, void *all) {
  return style_of(*(char *const *)a, all).order - style_of(*(char *const *)b, all).order;
}

void print_closing_table(const struct run *run, const struct sweeps *sweeps) {
  struct list rows = {0};
  list_extend(&rows, &run->strategies);
  if (rows.count)
    qsort_r(rows.items, rows.count, sizeof *rows.items, by_style, (void *)&run->strategies);

  /* The published workloads come last, where they stay on the screen. */
  const struct run_case *cases[2][MOST_CASES] = {0};
  size_t counts[2] = {0};
  for (const struct sweep *sweep = sweeps->items; sweep < sweeps->items + sweeps->count; sweep++)
    for (size_t i = run->plan.case_count <= FEW_CASES ? 0 : sweep->count - 1; i < sweep->count;
         i++) {
      bool last = list_has(&sweep->cases[i]->tags, "global_roots");
      if (counts[last] < MOST_CASES)
        cases[last][counts[last]++] = sweep->cases[i];
    }
  for (int part = 0; part < 2; part++)
    for (size_t i = 0; i < counts[part]; i += COLUMNS)
      print_block(run, &rows, &cases[part][i]);

  puts("\nLower is better. [ ] is the 95% interval; ~ means no measurable difference.");
  if (counts[0] + counts[1] < run->plan.case_count)
    printf("These are %zu cases of %zu, the last of each sweep.\n", counts[0] + counts[1],
           run->plan.case_count);
  struct list remarks = LIST(noise_sentence(run));
  add_problem_findings(&remarks, run);
  for (size_t i = 0; i < remarks.count; i++)
    puts(one_line(remarks.items[i]));
}
