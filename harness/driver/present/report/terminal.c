/* What ends a run: as many cases as fit, with a row for each strategy, and then the claims. */
#include "driver/present/report/report.h"

enum { SCREEN_LINES = 40, SCREEN_COLUMNS = 100, CELL_WIDTH = 25, NAME_WIDTH = 25 };

static const char *padded(const char *text, int width) {
  return format("%s%*s", text, (int)fmax(2, width - text_width(text)), "");
}

static const char *ratio_cell(const struct cell *cell, const struct cell *other,
                              const char *metric) {
  const char *text = ratio_text(paired_ratio(cell, other, metric), metric);
  struct estimate judged = judged_ratio(cell, other, metric);
  if (has_interval(judged) && judged.low <= 1 && judged.high >= 1)
    return format("%s ~", text);
  return text;
}

static const char *cell_text(const struct analysis *analysis, const struct cell *cell,
                             const char *metric) {
  struct estimate median = cell_median(cell, metric);
  if (median.n == 0)
    return cell_absence(cell);
  const struct cell *baseline = case_cell(cell->of, cell->of->baseline);
  const char *absolute =
      quantity(quoted_value(median), measure_of(analysis, cell->of, metric).unit);
  if (!same(metric, cost_metric(cell->run)) || !has_ratios(cell->of, metric))
    return format("%s%s", is_bound(median) ? "more than " : "", absolute);
  return cell == baseline ? format("1 = %s", absolute) : ratio_cell(cell, baseline, metric);
}

static int width_of(const struct list *column, int least) {
  for (size_t i = 0; i < column->count; i++)
    least = (int)fmax(least, text_width(column->items[i]) + 2);
  return least;
}

/* Sets the column to the right of the lines, which may be none. */
static void add_column(struct list *lines, struct list column, int least_width) {
  int width = width_of(&column, least_width);
  for (size_t i = 0; i < column.count; i++) {
    if (i == lines->count)
      list_add(lines, "");
    lines->items[i] = format("%s%s", lines->items[i], padded(column.items[i], width));
  }
}

/* The three lines above a column: the workload, the rest of the case's name, and what is shown. */
static struct list heading_of(const struct run *run, const struct run_case *c, const char *what) {
  const char *name = c->workload, *label = short_label(run, c->label);
  if (run->compilers.count > 1)
    name = format("%s, %s", c->workload, c->ocaml);
  const char *rest = after(c->label, c->workload);
  if (rest && (!*rest || *rest == ' '))
    label = rest + strspn(rest, " ");
  return LIST(name, label, what);
}

static struct list headline_column(const struct analysis *analysis, const struct run_case *c,
                                   const char *metric, const struct list *rows) {
  const char *what = metric;
  if (same(metric, cost_metric(analysis->run)) && has_ratios(c, metric))
    what = format("%s ÷ %s", metric, c->baseline);
  struct list column = heading_of(analysis->run, c, what);
  for (size_t i = 0; i < rows->count; i++) {
    const struct cell *cell = case_cell(c, rows->items[i]);
    list_add(&column, cell ? cell_text(analysis, cell, metric) : "");
  }
  return column;
}

static struct list compiler_column(const struct run *run, const struct run_case *c,
                                   const char *metric, const struct list *rows) {
  const char *first = run->compilers.items[0];
  struct list column = heading_of(run, c, format("%s ÷ %s", c->ocaml, first));
  for (size_t i = 0; i < rows->count; i++) {
    const struct cell *cell = case_cell(c, rows->items[i]);
    list_add(&column, ratio_cell(cell, cell_on(cell, first), metric));
  }
  return column;
}

static struct list median_column(const struct analysis *analysis, const struct run_case *c,
                                 const char *metric, const struct list *rows) {
  struct measure measure = measure_of(analysis, c, metric);
  struct list column = LIST("", "", measure.title);
  for (size_t i = 0; i < rows->count; i++)
    list_add(&column,
             quantity(cell_median(case_cell(c, rows->items[i]), metric).value, measure.unit));
  return column;
}

/* Three lines of heading, and one for each of `rows`. Beside its first column go the ratios to the
 * first compiler, and for a user's own program more metrics. */
static struct list columns_of(const struct analysis *analysis, const struct run_case *c,
                              const struct list *rows) {
  const struct run *run = analysis->run;
  const char *metric = headline_metric(analysis, c);
  if (!metric)
    metric = "";
  struct list lines = {0};
  add_column(&lines, headline_column(analysis, c, metric, rows), CELL_WIDTH);
  if (run->plan.shared_rounds && !same(c->ocaml, run->compilers.items[0]))
    add_column(&lines, compiler_column(run, c, metric, rows), CELL_WIDTH);
  if (case_is_project(c)) {
    add_column(&lines, median_column(analysis, c, "peak_memory", rows), 0);
    add_column(&lines, median_column(analysis, c, "pause_p50", rows), 0);
    add_column(&lines, median_column(analysis, c, "pause_max", rows), 0);
  }
  return lines;
}

/* All its lines are equally wide. */
static int block_width(const struct list *block) {
  if (block->count == 0)
    return 0;
  return text_width(block->items[0]);
}

/* The columns of as many cases from `*next` on as fit the width, and of one at least. Moves `*next`
 * past them. */
static struct list next_block(const struct analysis *analysis, struct sweep cases, size_t *next,
                              const struct list *rows, int width) {
  struct list block = columns_of(analysis, cases.cases[*next], rows);
  for (++*next; *next < cases.count; ++*next) {
    struct list more = columns_of(analysis, cases.cases[*next], rows);
    if (block_width(&block) + block_width(&more) > width)
      break;
    for (size_t i = 0; i < block.count; i++)
      block.items[i] = format("%s%s", block.items[i], more.items[i]);
  }
  return block;
}

/* Blocks of cases side by side, in at most `room` lines unless `one_anyway`. */
static struct list case_lines(const struct analysis *analysis, long room, bool one_anyway) {
  enum { TRAILING_BLANKS = 2 };
  const struct run *run = analysis->run;
  struct list rows = strategies_in_order(run), lines = {0}, names = LIST("", "", "");
  for (size_t i = 0; i < rows.count; i++)
    list_add(&names, strategy_text(&(struct cell){run, .strategy = rows.items[i]}));
  int margin = MIN(NAME_WIDTH, width_of(&names, 0));
  struct sweep cases = cases_to_show(analysis);
  size_t shown = 0;
  while (shown < cases.count) {
    size_t next = shown;
    struct list block =
        next_block(analysis, cases, &next, &rows, SCREEN_COLUMNS + TRAILING_BLANKS - margin);
    struct list kept = LIST("");
    for (size_t i = 0; i < block.count; i++)
      if (!made_of(block.items[i], " "))
        list_add_format(&kept, "%s%s", padded(names.items[i], margin), block.items[i]);
    bool fits = (long)(lines.count + kept.count) < room; /* the legend takes one more line */
    if (!fits && !(one_anyway && shown == 0))
      break;
    list_extend(&lines, &kept);
    shown = next;
  }
  const char *legend = "[ ] is the 95% interval; ~ is no measurable difference.";
  if (shown < run->plan.case_count)
    legend = format("%s These are %zu cases of %zu.", legend, shown, run->plan.case_count);
  if (shown > 0)
    list_add(&lines, legend);
  return lines;
}

/* The compiler has a column only if the run has several. */
static const char *verdict_columns(const struct run *run, const char *ocaml, const char *verdict,
                                   const char *ours, const char *published) {
  enum { VERDICT_WIDTH = 14, RATIO_WIDTH = 22, PUBLISHED_WIDTH = 11 };
  const char *compiler = "";
  if (run->compilers.count > 1)
    compiler = padded(ocaml, width_of(&run->compilers, 0));
  return format("   %s%s%s%s", compiler, padded(verdict, VERDICT_WIDTH), padded(ours, RATIO_WIDTH),
                padded(published, PUBLISHED_WIDTH));
}

/* Where the line is too long, the test's case is left out. */
static const char *verdict_line(const struct run *run, const struct judgement *judgement) {
  const struct ruling *ruling = judgement->weakest;
  const char *start =
      verdict_columns(run, judgement->ocaml, verdict_names[ruling->verdict],
                      ratio_text(ruling->ratio, judgement->claim->metric), published_text(ruling));
  const char *test = ruling_text(judgement->claim, ruling);
  if (text_width(start) + text_width(test) > SCREEN_COLUMNS) {
    test = after(test, ruling->subject);
    test += strspn(test, ": ");
  }
  return format("%s%s", start, test);
}

/* Each claim has a line for its words, and one for each compiler. */
static struct list claim_lines(const struct analysis *analysis, long room) {
  const struct judgements *claims = &analysis->claims;
  if (claims->count == 0)
    return (struct list){0};
  struct list lines =
      LIST("", format("Claims, judged on %s", processors_text(analysis)),
           format("%stest nearest to failing",
                  verdict_columns(analysis->run, "", "verdict", "ours [95%]", "published")));
  for (size_t i = 0; i < claims->count; i++) {
    const struct claim *claim = claims->items[i].claim;
    if ((long)lines.count + 3 > room) {
      list_add_format(&lines, "The report has %zu more verdicts.", claims->count - i);
      break;
    }
    if (i == 0 || claim != claims->items[i - 1].claim)
      list_add_format(&lines, "%s: %s", claim->name, claim->words);
    list_add(&lines, verdict_line(analysis->run, &claims->items[i]));
  }
  return lines;
}

/* A command is there to be pasted, so it is never wrapped or cut. */
static struct list command_lines(const struct analysis *analysis) {
  enum { MOST_COMMANDS = 5 };
  struct list lines = {0};
  size_t count;
  const struct further_test *tests = further_tests(analysis, &count);
  for (size_t i = 0; i < count && i < MOST_COMMANDS; i++)
    list_add(&lines, printable(format("To test %s: %s", list_join(&tests[i].claims, ", "),
                                      tests[i].command)));
  return lines;
}

static struct list remark_lines(const struct analysis *analysis) {
  struct sweep noisy = noise_of(analysis->run).noisy;
  struct list problems = problem_sentences(analysis), names = {0}, lines = LIST("");
  wrap(&lines, trust_text(analysis->run), SCREEN_COLUMNS);
  for (size_t i = 0; i < noisy.count; i++)
    list_add(&names, case_name(analysis->run, noisy.cases[i]));
  if (names.count)
    list_add_format(&lines, "Distrust %zu case%s: %s.", names.count, names.count == 1 ? "" : "s",
                    list_join(&names, "; "));
  struct list savings = savings_sentences(analysis->run);
  for (size_t i = 0; i < savings.count; i++)
    wrap(&lines, savings.items[i], SCREEN_COLUMNS);
  for (size_t i = 0; i < problems.count; i++)
    wrap(&lines, shortened(problems.items[i], 2 * SCREEN_COLUMNS - 20), SCREEN_COLUMNS);
  return lines;
}

void print_closing_table(const struct analysis *analysis, const struct list *closing) {
  struct list remarks = remark_lines(analysis), ending = command_lines(analysis);
  list_extend(&ending, closing);
  long room = SCREEN_LINES - (long)(remarks.count + ending.count);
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
  for (size_t i = 0; i < ending.count; i++)
    puts(ending.items[i]);
}
