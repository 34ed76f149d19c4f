/* What ends a run: as many cases as fit, with a row for each strategy, and then the claims. */
#include "driver/present/report/report.h"

enum { SCREEN_LINES = 40, SCREEN_COLUMNS = 100, CELL_WIDTH = 25, NAME_WIDTH = 25 };

static const char *padded(const char *text, int width) {
  return format("%s%*s", text, (int)fmax(2, width - text_width(text)), "");
}

static const char *ratio_cell(const struct cell *cell, const struct cell *other,
                              const char *metric) {
  struct estimate judged = judged_ratio(cell, other, metric);
  return format("%s%s", ratio_text(paired_ratio(cell, other, metric), metric),
                has_interval(judged) && judged.low <= 1 && judged.high >= 1 ? " ~" : "");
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
  for (size_t i = 0; i < column.count; i++)
    column.items[i] =
        format("%s%s", lines->count ? lines->items[i] : "", padded(column.items[i], width));
  *lines = column;
}

/* Three lines of heading, and one for each of `rows`. Beside its first column go the ratios to the
 * first compiler, and for a user's own program more metrics. */
static struct list columns_of(const struct analysis *analysis, const struct run_case *c,
                              const struct list *rows) {
  const struct run *run = analysis->run;
  const char *first = run->compilers.items[0],
             *metric = headline_metric(analysis, c) ? headline_metric(analysis, c) : "";
  const char *rest = after(c->label, c->workload),
             *name =
                 run->compilers.count > 1 ? format("%s, %s", c->workload, c->ocaml) : c->workload;
  const char *label =
      rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : short_label(run, c->label);
  bool paired = same(metric, cost_metric(run)) && has_ratios(c, metric);
  struct list lines = {0},
              own = LIST(name, label, paired ? format("%s ÷ %s", metric, c->baseline) : metric);
  struct list across = LIST(name, label, format("%s ÷ %s", c->ocaml, first));
  for (size_t i = 0; i < rows->count; i++) {
    const struct cell *cell = case_cell(c, rows->items[i]);
    list_add(&own, cell ? cell_text(analysis, cell, metric) : "");
    list_add(&across, ratio_cell(cell, cell_on(cell, first), metric));
  }
  add_column(&lines, own, CELL_WIDTH);
  if (run->plan.shared_rounds && !same(c->ocaml, first))
    add_column(&lines, across, CELL_WIDTH);
  for (const char **more = LIST("peak_memory", "pause_p50", "pause_max").items;
       *more && case_is_project(c); more++) {
    struct measure measure = measure_of(analysis, c, *more);
    struct list column = LIST("", "", measure.title);
    for (size_t i = 0; i < rows->count; i++)
      list_add(&column,
               quantity(cell_median(case_cell(c, rows->items[i]), *more).value, measure.unit));
    add_column(&lines, column, 0);
  }
  return lines;
}

/* Blocks of as many cases as fit side by side, in at most `room` lines unless `one_anyway`. */
static struct list case_lines(const struct analysis *analysis, long room, bool one_anyway) {
  const struct run *run = analysis->run;
  struct list rows = strategies_in_order(run), lines = {0}, names = LIST("", "", "");
  for (size_t i = 0; i < rows.count; i++)
    list_add(&names, strategy_text(&(struct cell){run, .strategy = rows.items[i]}));
  int margin = (int)fmin(NAME_WIDTH, width_of(&names, 0));
  struct sweep cases = cases_to_show(analysis);
  size_t shown = 0;
  for (size_t next = 0; next < cases.count; shown = next) {
    struct list block = {0}, kept = LIST("");
    for (; next < cases.count; next++) {
      struct list more = columns_of(analysis, cases.cases[next], &rows);
      if (block.count &&
          margin + text_width(*block.items) + text_width(*more.items) > SCREEN_COLUMNS + 2)
        break;
      for (size_t i = 0; i < block.count; i++)
        more.items[i] = format("%s%s", block.items[i], more.items[i]);
      block = more;
    }
    for (size_t i = 0; i < block.count; i++)
      if (!made_of(block.items[i], " "))
        list_add_format(&kept, "%s%s", padded(names.items[i], margin), block.items[i]);
    if ((long)(lines.count + kept.count) + 1 > room && !(one_anyway && lines.count == 0))
      break;
    list_extend(&lines, &kept);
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
  struct list lines = {0};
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
