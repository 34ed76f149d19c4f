/* Lays out charts with a row for each strategy. */
#include "driver/figures/page.h"

#include "driver/figures/embed.h"
#include "driver/results/wording.h"

EMBED(rows_script, "plots/rows.gp");

enum { ROW = 19 /* pixels */ };

static const struct point *point_at(const struct curve *curve, int category) {
  for (size_t i = 0; i < curve->count; i++)
    if (curve->points[i].x == category)
      return &curve->points[i];
  return NULL;
}

static void draw_category(const struct page *page, int index, struct box box, bool with_names) {
  const struct chart *chart = page->chart;
  const struct category *category = &chart->categories[index];
  struct axis axis = {.unit = category->unit,
                      .scale = category->is_ratio ? SCALE_LOG : chart->y.scale};
  fit_y(&axis, chart, index, box.width);
  page_panel(page, box);
  page_label(page,
             shortened(format("%s%s", category->title,
                              axis.log && text_width(category->title) < 24 ? " (log)" : ""),
                       (box.width + AXIS_ROOM) / CHARACTER),
             box.left, box.top - LINE + 4, "font subheading textcolor rgb ink");
  page_axis(page, 'x', &axis, box);
  /* A bar on a logarithmic axis has a length only where it starts from a ratio of 1. */
  fprintf(page->out, "set yrange [%zu.5:0.5]; origin = %d; bars = %d\n", chart->curve_count,
          category->is_ratio, category->is_ratio || !axis.log);
  for (size_t i = 0; i < chart->curve_count; i++) {
    const struct curve *curve = &chart->curves[i];
    const struct point *point = point_at(curve, index);
    int y = box.top + (int)i * ROW + ROW / 2;
    if (with_names)
      page_label(page, curve_name(curve), box.left - 8, y, "right textcolor rgb ink");
    page_label(page, point ? quantity(point->y.value, category->unit) : "–",
               box.left + box.width + 6, y, "textcolor rgb ink");
  }
  fputs("$data << END\n", page->out);
  for (size_t i = 0; i < chart->curve_count; i++) {
    const struct curve *curve = &chart->curves[i];
    const struct point *point = point_at(curve, index);
    if (point) {
      page_estimate(page->out, (double)i + 1, point->y);
      fprintf(page->out, " %u %d\n", curve->style.colour, curve->style.marker);
    }
  }
  fprintf(page->out, "END\n%sunset label\n", rows_script);
}

void draw_rows(struct page *page) {
  const struct chart *chart = page->chart;
  int count = (int)chart->category_count, columns = count == 4 ? 2 : count < 3 ? count : 3;
  int left = MARGIN + names_width(chart), across = (WIDTH - left) / columns;
  struct box box = {.width = across - AXIS_ROOM - MARGIN, .height = (int)chart->curve_count * ROW};
  int stride = box.height + 4 * LINE;
  page_begin(page, (count + columns - 1) / columns * stride);
  for (int i = 0; i < count; i++) {
    box.left = left + i % columns * across;
    box.top = page->top + 2 * LINE + i / columns * stride;
    draw_category(page, i, box, i % columns == 0);
  }
}
