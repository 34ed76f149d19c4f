/* Where each strategy's time goes: a stacked bar, and a file of folded stacks for a flame graph. */
#include "driver/present/figures/figures.h"

/* From Okabe and Ito's scheme, in the order of enum time_part. */
static const unsigned part_colours[PART_COUNT] = {0xd55e00, 0xe69f00, 0xf0e442,
                                                  0x0072b2, 0x999999, 0xcc79a7};

static void export_stacks(const char *directory, const struct run_case *c) {
  make_directories(directory);
  for (const struct cell *cell = c->cells; cell < c->cells + c->cell_count; cell++)
    if (cell->stacks)
      write_file(format("%s/%s.folded", directory, slug(cell->strategy)), cell->stacks);
}

void add_breakdown_figure(struct gallery *gallery, const struct run_case *c) {
  const struct analysis *analysis = gallery->analysis;
  if (!case_has(c, share_names[PART_PROGRAM]))
    return;
  const char *subject = case_name(analysis->run, c);
  struct chart chart =
      chart_of_case(analysis, c, format("%s: where the processor's time goes", subject), NULL);
  struct panel *panel = PUSH(chart.panels, chart.count);
  *panel = (struct panel){PANEL_STACKS, "", .y = {.unit = "s", .linear = true}};
  for (enum time_part part = 0; part < PART_COUNT; part++)
    *PUSH(panel->curves, panel->count) = (struct curve){
        measure_of(analysis, c, share_names[part]).title, "", .style.colour = part_colours[part]};

  struct list strategies = strategies_in_order(analysis->run);
  for (size_t i = 0; i < strategies.count; i++) {
    const struct cell *cell = case_cell(c, strategies.items[i]);
    if (!cell || cell_is_control(cell))
      continue;
    struct parts parts = parts_of(cell);
    if (isnan(parts.total)) {
      list_add_format(&chart.missing, "%s (%s)", cell->strategy,
                      cell->no_breakdown ? "skipped" : cell_absence(cell));
      continue;
    }
    list_add(&chart.groups, strategy_text(cell));
    double start = 0;
    for (enum time_part part = 0; part < PART_COUNT; part++) {
      double end = start + parts.seconds[part];
      curve_add(&panel->curves[part],
                (struct point){(double)chart.groups.count, exactly(end), .start = start});
      start = end;
    }
  }
  *PUSH(chart.cases.cases, chart.cases.count) = c;
  const char *name =
      gallery_add(gallery, HEADING_BREAKDOWN, format("breakdown-%s", subject), &chart);
  export_stacks(
      format("%s/stacks/%s", gallery->directory, name ? after(name, "breakdown-") : slug(subject)),
      c);
}
