/* Lays out charts with a row for each strategy. */
#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

#include <sys/param.h>

EMBED(rows_script, "plots/rows.gp");

enum { ROW = 19, VALUE_ROOM = 66, PANEL_LEAST = 250 };

static const struct point *point_at(const struct curve *curve, int category) {
  for (size_t i = 0; i < curve->count; i++)
    if (curve->points[i].x == category)
      return &curve->points[i];
  return NULL;
}

/* `title_room` is how far left of the box its title may start. */
static void draw_category(const struct sheet *page, int index, struct box box, int title_room) {
  const struct chart *chart = page->chart;
  const struct category *category = &chart->categories[index];
  struct chart_axis axis = {.unit = category->unit,
                            .scale = category->is_ratio ? SCALE_LOG : chart->y.scale};
  fit_y(&axis, chart, index, box.width);
  page_panel(page, box);
  const char *title =
      format("%s%s", category->title, axis.log && text_width(category->title) < 24 ? " (log)" : "");
  int room = box.width + VALUE_ROOM;
  int shift = (int)fmin(title_room, fmax(0, text_width(title) * (CHARACTER + 1) - room));
  page_label(page, shortened(title, (room + shift) / CHARACTER), box.left - shift,
             box.top - LINE + 4, "font subheading textcolor rgb ink");
  page_axis(page, 'x', &axis, box);
  /* A bar on a logarithmic axis has a length only where it starts from a ratio of 1. */
  fprintf(page->out, "set yrange [%zu.5:0.5]; origin = %d; bars = %d\n", chart->curve_count,
          category->is_ratio, category->is_ratio || !axis.log);
  for (size_t i = 0; i < chart->curve_count; i++) {
    const struct point *point = point_at(&chart->curves[i], index);
    int y = box.top + (int)i * ROW + ROW / 2;
    if (title_room)
      page_label(page, curve_name(&chart->curves[i]), box.left - 8, y, "right textcolor rgb ink");
    page_label(page, point ? point_text(point, category->unit) : "–", box.left + box.width + 6, y,
               "textcolor rgb ink");
    if (point && point->published > 0)
      fprintf(page->out, "set arrow from %g, %zu.55 to %g, %zu.45 nohead front linestyle 98\n",
              point->published, i, point->published, i + 1);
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
  fprintf(page->out, "END\n%sunset label; unset arrow\n", rows_script);
}

void draw_rows(struct sheet *page) {
  const struct chart *chart = page->chart;
  int names = 0, count = (int)chart->category_count;
  for (size_t i = 0; i < chart->curve_count; i++)
    names = (int)fmax(names, CHARACTER * text_width(curve_name(&chart->curves[i])) + 8);
  int left = MARGIN + names, fitting = MAX(1, (page->width - left) / PANEL_LEAST);
  int rows = (count + fitting - 1) / fitting, columns = (count + rows - 1) / rows;
  int across = (page->width - left) / columns;
  struct box box = {.width = (int)fmax(40, across - VALUE_ROOM - (columns > 1 ? 2 * MARGIN : 0)),
                    .height = (int)chart->curve_count * ROW};
  int stride = box.height + 4 * LINE - 4;
  page_begin(page, rows * stride);
  for (int i = 0; i < count; i++) {
    box.left = left + i % columns * across;
    box.top = page->top + 2 * LINE - 4 + i / columns * stride;
    draw_category(page, i, box, i % columns ? 0 : names);
  }
}
