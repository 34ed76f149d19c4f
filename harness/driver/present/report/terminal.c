/* What ends a run: as many cases as fit, with a row for each strategy, and then the claims. */
#include "driver/present/report/report.h"

#include "driver/base/base.h"

enum { SCREEN_LINES = 40, SCREEN_COLUMNS = 100, CELL_WIDTH = 25, NAME_WIDTH = 25, FEW_CASES = 12 };

static const char *padded(const char *text, int width) {
  return format("%s%*s", text, (int)fmax(2, width - text_width(text)), "");
}

static const char *heading_line(const struct analysis *analysis, const struct run_case *c,
                                int line) {
  const struct run *run = analysis->run;
  const char *metric = headline_metric(analysis, c), *rest = after(c->label, c->workload);
  if (line == 0)
    return run->compilers.count > 1 ? format("%s, %s", c->workload, c->ocaml) : c->workload;
  if (line == 1)
    return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : short_label(run, c->label);
  if (metric && same(metric, cost_metric(run)) && has_ratios(c, metric))
    return format("%s ÷ %s", metric, c->baseline);
  return metric ? metric : "";
}

static const char *ratio_cell(const struct cell *cell, const struct cell *other,
                              const char *metric) {
  struct estimate judged = judged_ratio(cell, other, metric);
  return format("%s%s", ratio_text(paired_ratio(cell, other, metric), metric),
                has_interval(judged) && judged.low <= 1 && judged.high >= 1 ? " ~" : "");
}

static const char *cell_text(const struct analysis *analysis, const struct cell *cell) {
  const char *metric = cell ? headline_metric(analysis, cell->of) : NULL;
  if (!metric || cell_median(cell, metric).n == 0)
    return cell ? cell_absence(cell) : "";
  const struct cell *baseline = case_cell(cell->of, cell->of->baseline);
  const char *absolute =
      quantity(cell_median(cell, metric).value, measure_of(analysis, cell->of, metric).unit);
  if (!same(metric, cost_metric(cell->run)) || !has_ratios(cell->of, metric))
    return format("%s%s", is_bound(cell_median(cell, metric)) ? "more than " : "", absolute);
  return cell == baseline ? format("1 = %s", absolute) : ratio_cell(cell, baseline, metric);
}

/* A case's column: three lines of heading, and one for each of `rows`. A second column has its
 * ratios to the first compiler. */
static struct list column_of(const struct analysis *analysis, const struct run_case *c,
                             const struct list *rows, bool by_compiler) {
  const char *first = analysis->run->compilers.items[0], *metric = headline_metric(analysis, c);
  struct list column = {0};
  for (int line = 0; line < 3; line++)
    list_add(&column, by_compiler && line == 2 ? format("%s ÷ %s", c->ocaml, first)
                                               : heading_line(analysis, c, line));
  for (size_t i = 0; i < rows->count; i++) {
    const struct cell *cell = case_cell(c, rows->items[i]);
    list_add(&column, !by_compiler ? cell_text(analysis, cell)
                      : metric     ? ratio_cell(cell, cell_on(cell, first), metric)
                                   : "");
  }
  return column;
}

/* A user's own program has these beside its time. */
static const char *const project_metrics[] = {"peak_memory", "pause_p50", "pause_max"};

static struct list metric_column(const struct analysis *analysis, const struct run_case *c,
                                 const struct list *rows, const char *metric) {
  struct measure measure = measure_of(analysis, c, metric);
  struct list column = LIST("", "", measure.title);
  for (size_t i = 0; i < rows->count; i++)
    list_add(&column,
             quantity(cell_median(case_cell(c, rows->items[i]), metric).value, measure.unit));
  return column;
}

static int width_of(const struct list *column, int least) {
  for (size_t i = 0; i < column->count; i++)
    least = (int)fmax(least, text_width(column->items[i]) + 2);
  return least;
}

static int by_style(const void *a, const void *b, void *run) {
  long long x = style_of(run, *(char *const *)a).order, y = style_of(run, *(char *const *)b).order;
  return (x > y) - (x < y);
}

/* One without a heading adds a metric to the case on its left. */
static bool is_extra(const struct list *column) { return !*column->items[0]; }

static int cell_width(const struct list *column) {
  return width_of(column, is_extra(column) ? 0 : CELL_WIDTH);
}

/* Lays out as many of the columns from `*next` on as fit side by side. A case with extra columns
 * has the block to itself. */
static struct list block_of(const struct list *rows, const struct list *columns, size_t count,
                            size_t *next) {
  int names = (int)fmin(NAME_WIDTH, width_of(rows, 0)), used = names;
  size_t first = *next;
  for (; *next < count; used += cell_width(&columns[(*next)++])) {
    const struct list *column = &columns[*next];
    if (*next > first && !is_extra(column) &&
        (used + width_of(column, 0) > SCREEN_COLUMNS + 2 || is_extra(column - 1) ||
         (*next + 1 < count && is_extra(column + 1))))
      break;
  }
  struct list lines = LIST("");
  for (size_t line = 0; line < 3 + rows->count; line++) {
    const char *text = padded(line < 3 ? "" : rows->items[line - 3], names);
    bool any = false;
    for (size_t i = first; i < *next; i++) {
      any |= *columns[i].items[line] != '\0';
      text = format("%s%s", text, padded(columns[i].items[line], cell_width(&columns[i])));
    }
    if (any)
      list_add(&lines, text);
  }
  return lines;
}

/* A small run shows every case, and a larger one the last of each sweep. Those that claims are
 * about come first. */
static struct sweep cases_to_show(const struct analysis *analysis) {
  enum { MOST_CASES = 40 };
  struct sweep all = {0};
  struct map seen = {0};
  for (size_t i = 0; i < analysis->claims.count; i++)
    for (const struct ruling *ruling = analysis->claims.items[i].rulings; ruling->test; ruling++)
      if (ruling->over)
        *PUSH(all.cases, all.count) = ruling->over->of;
  for (size_t i = 0; i < analysis->sweeps.count; i++) {
    const struct sweep *sweep = &analysis->sweeps.items[i];
    for (size_t j = sweep->numeric && analysis->run->plan.case_count > FEW_CASES ? sweep->count - 1
                                                                                 : 0;
         j < sweep->count; j++)
      *PUSH(all.cases, all.count) = sweep->cases[j];
  }
  struct sweep distinct = {0};
  for (size_t i = 0; i < all.count && distinct.count < MOST_CASES; i++)
    if (!map_get(&seen, case_identity(all.cases[i])))
      map_set(&seen, case_identity(all.cases[i]),
              *PUSH(distinct.cases, distinct.count) = all.cases[i]);
  return distinct;
}

/* At most `room` lines, unless `one_anyway`. */
static struct list case_lines(const struct analysis *analysis, long room, bool one_anyway) {
  const struct run *run = analysis->run;
  struct list rows = {0}, lines = {0}, *columns = NULL;
  list_extend(&rows, &run->strategies);
  if (rows.count)
    qsort_r(rows.items, rows.count, sizeof *rows.items, by_style, (void *)run);
  struct sweep cases = cases_to_show(analysis);
  size_t count = 0, shown = 0,
         *cases_up_to = allocate((2 + COUNT_OF(project_metrics)) * cases.count + 1, sizeof(size_t));
  for (size_t i = 0; i < cases.count; i++) {
    *PUSH(columns, count) = column_of(analysis, cases.cases[i], &rows, false);
    cases_up_to[count] = i + 1;
    if (run->plan.shared_rounds && !same(cases.cases[i]->ocaml, run->compilers.items[0]))
      *PUSH(columns, count) = column_of(analysis, cases.cases[i], &rows, true);
    cases_up_to[count] = i + 1;
    for (size_t j = 0; case_is_project(cases.cases[i]) && j < COUNT_OF(project_metrics); j++) {
      *PUSH(columns, count) = metric_column(analysis, cases.cases[i], &rows, project_metrics[j]);
      cases_up_to[count] = i + 1;
    }
  }
  for (size_t i = 0; i < rows.count; i++)
    rows.items[i] = strategy_text(&(struct cell){run, .strategy = rows.items[i]});
  for (size_t next = 0; next < count; shown = cases_up_to[next]) {
    struct list block = block_of(&rows, columns, count, &next);
    if ((long)(lines.count + block.count) + 1 > room && !(one_anyway && lines.count == 0))
      break;
    list_extend(&lines, &block);
  }
  if (lines.count)
    list_add_format(&lines, "[ ] is the 95%% interval; ~ is no measurable difference.%s",
                    shown < run->plan.case_count
                        ? format(" These are %zu cases of %zu.", shown, run->plan.case_count)
                        : "");
  return lines;
}

/* Each claim has a line for its words, and one for each compiler. */
static struct list claim_lines(const struct analysis *analysis, long room) {
  const struct judgements *claims = &analysis->claims;
  struct list lines = {0}, advice = untested_advice(analysis);
  int label = analysis->run->compilers.count > 1 ? width_of(&analysis->run->compilers, 0) : 0;
  if (claims->count)
    lines = LIST("", format("Claims, judged on %s", processors_text(analysis)),
                 format("%*s%-14s%-21s%-11s%s", 3 + label, "", "verdict", "ours [95%]", "published",
                        "test nearest to failing"));
  for (size_t i = 0; i < claims->count; i++) {
    const struct judgement *judgement = &claims->items[i];
    const struct ruling *ruling = judgement->weakest;
    if ((long)lines.count + 3 > room) {
      list_add_format(&lines, "The report has %zu more verdicts.", claims->count - i);
      break;
    }
    if (i == 0 || judgement->claim != judgement[-1].claim)
      list_add_format(&lines, "%s: %s", judgement->claim->name, judgement->claim->words);
    const char *start = format("   %s%s%s%s", label ? padded(judgement->ocaml, label) : "",
                               padded(verdict_names[ruling->verdict], 14),
                               padded(ratio_text(ruling->ratio, judgement->claim->metric), 21),
                               padded(published_text(ruling), 11));
    /* The test's end says more than its case. */
    const char *test = ruling_text(judgement->claim, ruling), *end = after(test, ruling->subject);
    bool fits = text_width(start) + text_width(test) <= SCREEN_COLUMNS;
    list_add_format(&lines, "%s%s", start, fits ? test : end + strspn(end, ": "));
  }
  for (size_t i = 0; i < advice.count && (long)lines.count < room; i++)
    wrap(&lines, advice.items[i], SCREEN_COLUMNS);
  return lines;
}

void print_closing_table(const struct analysis *analysis, const struct list *closing) {
  struct list problems = problem_sentences(analysis), remarks = LIST("");
  wrap(&remarks, noise_sentence(analysis->run), SCREEN_COLUMNS);
  for (size_t i = 0; i < problems.count; i++)
    wrap(&remarks, shortened(problems.items[i], 2 * SCREEN_COLUMNS - 20), SCREEN_COLUMNS);
  long room = SCREEN_LINES - (long)(remarks.count + closing->count);
  struct list claims = claim_lines(analysis, room - 1);
  struct list lines = case_lines(analysis, room - (long)claims.count, analysis->claims.count == 0);
  list_extend(&lines, &remarks);
  list_extend(&lines, &claims);
  for (size_t i = 0; i < lines.count; i++) {
    const char *line = printable(lines.items[i]);
    int length = (int)strlen(line);
    while (length && line[length - 1] == ' ')
      length--;
    puts(shortened(format("%.*s", length, line), SCREEN_COLUMNS));
  }
  for (size_t i = 0; i < closing->count; i++)
    puts(closing->items[i]);
}
