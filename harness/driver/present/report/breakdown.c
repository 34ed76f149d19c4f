/* Where the time goes, and in a sentence where most of each difference lies. */
#include "driver/present/report/report.h"

/* Of the longer time. Sampling cannot place a smaller difference. */
static const double LEAST_DIFFERENCE = 0.05;

/* Of the parts but `except`, the one in which `slow` most exceeds `fast`. */
static enum time_part largest_gap(struct parts slow, struct parts fast, enum time_part except) {
  enum time_part largest = PART_COUNT;
  double most = -INFINITY;
  for (enum time_part part = 0; part < PART_COUNT; part++)
    if (part != except && slow.seconds[part] - fast.seconds[part] > most) {
      most = slow.seconds[part] - fast.seconds[part];
      largest = part;
    }
  return largest;
}

static const char *difference_text(const struct analysis *analysis, const struct cell *slower,
                                   const struct cell *faster) {
  struct parts slow = parts_of(slower), fast = parts_of(faster);
  double difference = slow.total - fast.total;
  if (difference < LEAST_DIFFERENCE * slow.total ||
      paired_ratio(slower, faster, "cpu_time").low <= 1)
    return format("%s and %s are too close to say where they differ.", slower->strategy,
                  faster->strategy);
  enum time_part first = largest_gap(slow, fast, PART_COUNT),
                 second = largest_gap(slow, fast, first);
  double in_first = slow.seconds[first] - fast.seconds[first];
  const char *start = format("%s takes %s more than %s", slower->strategy,
                             quantity(difference, "s"), faster->strategy);
  const char *place = measure_of(analysis, slower->of, share_names[first]).title;
  if (in_first > difference / 2)
    return format("%s, mostly in %s (+%s).", start, place, quantity(in_first, "s"));
  return format("%s, above all in %s (+%s) and %s (+%s).", start, place, quantity(in_first, "s"),
                measure_of(analysis, slower->of, share_names[second]).title,
                quantity(slow.seconds[second] - fast.seconds[second], "s"));
}

/* The fastest that registers roots is set against the baseline, and each other against that one. */
static struct list differences(const struct analysis *analysis, const struct run_case *c) {
  const struct cell *fastest = NULL;
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (takes_part(NULL, cell) && !isnan(parts_of(cell).total) &&
        (!fastest || parts_of(cell).total < parts_of(fastest).total))
      fastest = cell;
  struct list sentences = {0};
  for (const struct cell *cell = c->cells; fastest && cell < c->cells + c->cell_count; cell++) {
    bool is_compared = takes_part(NULL, cell) || same(cell->strategy, c->baseline);
    if (cell == fastest || !is_compared || isnan(parts_of(cell).total))
      continue;
    if (parts_of(cell).total < parts_of(fastest).total)
      list_add(&sentences, difference_text(analysis, fastest, cell));
    else
      list_add(&sentences, difference_text(analysis, cell, fastest));
  }
  return sentences;
}

void write_breakdowns(const struct report *report) {
  const struct plan *plan = &report->analysis->run->plan;
  const struct gallery *gallery = report->gallery;
  struct list causes = {0};
  bool any = false;
  for (const struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
      if (cell->no_breakdown)
        list_add_new(&causes, format("No breakdown: %s.", cell->no_breakdown));
    if (!case_has(c, share_names[PART_PROGRAM]))
      continue;
    any = true;
    struct list sentences = differences(report->analysis, c);
    const char *lead = format("In %s", case_name(report->analysis->run, c));
    if (!has_interval(cell_median(case_cell(c, c->baseline), "cpu_time")))
      lead = format("%s, from too few rounds to tell a small difference from noise", lead);
    if (sentences.count)
      document_paragraph(report->document, format("%s:", lead));
    document_list(report->document, &sentences);
    for (const struct figure *figure = gallery->figures; figure < gallery->figures + gallery->count;
         figure++)
      if (same(figure->heading, HEADING_BREAKDOWN) && figure->cases.cases[0] == c)
        write_figure(report, figure);
  }
  if (any)
    document_paragraph(report->document,
                       "A root scan includes promoting or marking the values that it finds. The "
                       "folder stacks, beside the figures, has the samples for a flame graph.");
  document_list(report->document, &causes);
}
