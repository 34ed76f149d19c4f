/* Lays out charts of lines and of grouped bars. */
#include "driver/present/figures/figures.h"

#include "driver/base/text.h"

#include <sys/param.h>

EMBED(lines_script, "plots/lines.gp");
EMBED(bars_script, "plots/bars.gp");

enum { CURVES_A_PANEL = 8, MARKERS_A_CURVE = 8, KEY_SAMPLE = 34, PANEL_LEAST = 340 };

/* Which curves are drawn together. */
struct panel {
  const char *title;
  const struct curve **curves;
  size_t count;
};

static double bar_width(const struct panel *panel) { return 0.84 / (double)panel->count; }

/* From the middle of its group. */
static double bar_offset(const struct panel *panel, size_t curve) {
  return bar_width(panel) * ((double)curve - (double)(panel->count - 1) / 2);
}

/* Along a setting, curves with intervals are moved a little apart, so that each can be seen. */
static double place_of(const struct chart *chart, const struct chart_axis *x, double offset,
                       const struct point *point) {
  if (chart->kind == CHART_BARS)
    return point->x + offset;
  double shift = chart->x_is_setting && has_interval(point->y) ? 0.03 * offset : 0;
  return x->log ? point->x * pow(x->max / x->min, shift) : point->x + (x->max - x->min) * shift;
}

static void put_curves(const struct sheet *page, const struct chart_axis *x,
                       const struct panel *panel) {
  const struct chart *chart = page->chart;
  bool flags = false;
  fprintf(page->out,
          "curves = %zu; array colour[curves]; array marker[curves]; array dash[curves]\n",
          panel->count);
  for (size_t i = 0; i < panel->count; i++)
    fprintf(page->out, "i = %zu; colour[i] = %u; marker[i] = %d; dash[i] = %d\n", i + 1,
            panel->curves[i]->style.colour, panel->curves[i]->style.marker,
            *panel->curves[i]->form ? 2 : 1);
  fputs("$data << END\n", page->out);
  for (size_t i = 0; i < panel->count; i++) {
    const struct curve *curve = panel->curves[i];
    size_t spacing = chart->x_is_setting || same(x->unit, "percentile")
                         ? 1 + curve->count / 100
                         : 1 + curve->count / MARKERS_A_CURVE;
    for (size_t j = 0; j < curve->count; j++) {
      const struct point *point = &curve->points[j];
      bool marked = ((j + i) % spacing == 0 || j + 1 == curve->count) && !point->unmarked;
      page_estimate(page->out, place_of(chart, x, bar_offset(panel, i), point), point->y);
      fprintf(page->out, " %d %d %g\n", marked, point->flagged,
              point->published > 0 ? point->published : 0);
      flags |= point->flagged;
    }
    fputs("\n\n", page->out);
  }
  fprintf(page->out, "END\nintervals = %d; flags = %d; bar = %g\n%sunset label; unset arrow\n",
          chart_has_intervals(chart), flags, bar_width(panel),
          chart->kind == CHART_BARS ? bars_script : lines_script);
}

static void label_bars(const struct sheet *page, const struct chart_axis *y,
                       const struct panel *panel) {
  fprintf(page->out, "foot = %g\n", 0.03 * y->max);
  for (size_t i = 0; i < panel->count; i++)
    for (size_t j = 0; j < panel->curves[i]->count; j++) {
      const struct point *point = &panel->curves[i]->points[j];
      double top = fmax(point->published, has_interval(point->y) ? point->y.high : point->y.value);
      fprintf(page->out, "set label %s at %g, %g center textcolor rgb ink front\n",
              page_text(point_text(point, y->unit)), point->x + bar_offset(panel, i),
              fmin(top, 0.99 * y->max) + 0.035 * y->max);
    }
}

/* Returns the key's height, and draws it unless `page` is NULL. A detail that does not fit beside
 * its name goes under it. */
static int lay_out_key(const struct sheet *page, const struct panel *panel, struct box room) {
  int name_width = 0, detail_width = 0;
  for (size_t i = 0; i < panel->count; i++) {
    name_width = (int)fmax(name_width, CHARACTER * (text_width(curve_name(panel->curves[i])) + 2));
    detail_width = (int)fmax(detail_width, CHARACTER * text_width(panel->curves[i]->detail));
  }
  bool under = detail_width && KEY_SAMPLE + name_width + detail_width > room.width;
  int width = KEY_SAMPLE + name_width + detail_width + (detail_width ? MARGIN : 0),
      height = under ? 2 * LINE : LINE + 2;
  int columns = MAX(1, room.width / width), rows = ((int)panel->count + columns - 1) / columns;
  for (int i = 0; page && i < (int)panel->count; i++) {
    const struct curve *curve = panel->curves[i];
    int x = room.left + i / rows * width, y = room.top + i % rows * height + LINE / 2;
    if (page->chart->kind == CHART_LINES)
      fprintf(page->out,
              "set arrow from screen across(%d), down(%d) to screen across(%d), down(%d) nohead "
              "linecolor rgb %u linewidth 1.6 dashtype %d\n",
              x, y, x + KEY_SAMPLE - 6, y, curve->style.colour, *curve->form ? 2 : 1);
    page_label(page, "", x + KEY_SAMPLE / 2 - 3, y,
               format("point pointtype %d pointsize 1.3 * dot linewidth 1.6 linecolor rgb %u",
                      curve->style.marker, curve->style.colour));
    page_label(page, curve_name(curve), x + KEY_SAMPLE, y, "textcolor rgb ink");
    if (*curve->detail)
      page_label(page, curve->detail, x + KEY_SAMPLE + (under ? 0 : name_width),
                 y + (under ? LINE - 2 : 0), "textcolor rgb faint");
  }
  return rows * height;
}

/* Curves go by the panel that they name, or else, if they are many, by family. Every family's panel
 * repeats the yardsticks. */
static struct panel *choose_panels(const struct chart *chart, size_t *count) {
  struct list named = LIST(""), families = {0};
  size_t drawn = 0, most = chart->split == SPLIT_SOONER ? CURVES_A_PANEL / 2 : CURVES_A_PANEL;
  for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
    if (c->count) {
      drawn++;
      list_add_new(&named, c->panel);
      list_add_new(&families, c->style.family);
    }
  bool by_family = drawn > most && chart->split != SPLIT_NEVER && families.count > 1;
  struct list titles = by_family ? families : named;
  struct panel *panels = allocate(*count = titles.count, sizeof *panels);
  for (size_t i = 0; i < titles.count; i++) {
    panels[i].title = *titles.items[i] || titles.count == 1 ? titles.items[i] : "Ours";
    for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
      if (c->count && (same(by_family ? c->style.family : c->panel, titles.items[i]) ||
                       (by_family && run_strategy(chart->analysis->run, c->strategy)->yardstick)))
        *PUSH(panels[i].curves, panels[i].count) = c;
  }
  return panels;
}

/* Panels go two abreast where they fit, each above its own key. */
void draw_curves(struct sheet *page) {
  const struct chart *chart = page->chart;
  size_t count;
  const struct panel *panels = choose_panels(chart, &count);
  int columns = count > 1 && page->width >= 2 * PANEL_LEAST ? 2 : 1;
  int across = page->width / columns, above = count > 1 ? 2 * LINE : LINE, below = 3 * LINE + 2;
  struct box box = {.width = across - AXIS_ROOM - 3 * MARGIN};
  box.height = (int)fmin(count > 2 ? 240 : 340, fmax(170, 0.75 * box.width));
  struct box key = {.width = across - 2 * MARGIN};
  int *tops = allocate(count + 2, sizeof *tops); /* of each row of panels */
  for (size_t i = 0; i < count; i++) {
    int *row = &tops[i / columns];
    int height = above + box.height + below + lay_out_key(NULL, &panels[i], key) + MARGIN;
    row[1] = MAX(row[1], row[0] + height);
  }

  struct chart_axis x = chart->x, y = chart->y;
  fit_y(&y, chart, ALL_CATEGORIES, box.height);
  if (chart->kind == CHART_BARS) {
    x = (struct chart_axis){.unit = "", .min = -0.5, .max = (double)chart->category_count - 0.5};
    for (size_t i = 0; i < chart->category_count; i++)
      x.ticks[x.tick_count++] = (struct tick){(double)i, chart->categories[i].title};
  } else {
    fit_x(&x, chart, box.width);
  }

  page_begin(page, tops[(count - 1) / columns + 1]);
  for (size_t i = 0; i < count; i++) {
    key.left = MARGIN + (int)i % columns * across;
    box.left = key.left + AXIS_ROOM;
    box.top = page->top + tops[i / columns] + above;
    key.top = box.top + box.height + below;
    page_panel(page, box);
    if (count > 1)
      page_label(page, panels[i].title, key.left, box.top - LINE,
                 "font subheading textcolor rgb ink");
    page_axis(page, 'x', &x, box);
    page_axis(page, 'y', &y, box);
    if (chart->kind == CHART_BARS)
      label_bars(page, &y, &panels[i]);
    lay_out_key(page, &panels[i], key);
    put_curves(page, &x, &panels[i]);
  }
}
