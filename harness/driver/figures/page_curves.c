/* Lays out charts of lines and of grouped bars. */
#include "driver/figures/page.h"

#include "driver/base/text.h"
#include "driver/figures/embed.h"
#include "driver/results/wording.h"

EMBED(lines_script, "plots/lines.gp");
EMBED(bars_script, "plots/bars.gp");

enum { CURVES_A_PANEL = 8, MARKERS_A_CURVE = 8 };

static double bar_width(const struct chart *chart) { return 0.84 / (double)chart->curve_count; }

/* From the middle of its group. */
static double bar_offset(const struct chart *chart, size_t curve) {
  return bar_width(chart) * ((double)curve - (double)(chart->curve_count - 1) / 2);
}

/* Curves with intervals are moved a little apart, so that each interval can be seen. */
static double place_of(const struct chart *chart, const struct axis *x, size_t curve,
                       const struct point *point) {
  if (chart->kind == CHART_BARS)
    return point->x + bar_offset(chart, curve);
  double shift = isnan(point->y.low) ? 0 : 0.03 * bar_offset(chart, curve);
  return x->log ? point->x * pow(x->max / x->min, shift) : point->x + (x->max - x->min) * shift;
}

/* Every family's panel repeats boxroot, as a yardstick. FAMILY_COUNT stands for all families. */
static bool in_panel(const struct curve *curve, enum family family) {
  return curve->count && (family == FAMILY_COUNT || curve->style.family == family ||
                          same(curve->strategy, "boxroot"));
}

static void put_curves(const struct page *page, const struct axis *x, enum family family,
                       int key_rows) {
  const struct chart *chart = page->chart;
  bool bars = chart->kind == CHART_BARS, flags = false;
  struct list looks = {0};
  fputs("$data << END\n", page->out);
  for (size_t i = 0; i < chart->curve_count; i++) {
    const struct curve *curve = &chart->curves[i];
    if (!in_panel(curve, family))
      continue;
    size_t spacing =
        1 + curve->count / (chart->x_is_setting ? 3 * MARKERS_A_CURVE : MARKERS_A_CURVE);
    for (const struct point *point = curve->points; point < curve->points + curve->count; point++) {
      page_estimate(page->out, place_of(chart, x, i, point), point->y);
      size_t index = point - curve->points;
      bool marked = (index + i) % spacing == 0 || index + 1 == curve->count;
      fprintf(page->out, " %d %d\n", marked, point->flagged);
      flags |= point->flagged;
    }
    fputs("\n\n", page->out);
    list_add_format(&looks, "i = %zu; name[i] = %s; colour[i] = %u; marker[i] = %d; dash[i] = %d\n",
                    looks.count + 1, page_text(curve_name(curve)), curve->style.colour,
                    curve->style.marker, curve->form ? 2 : 1);
  }
  fprintf(page->out,
          "END\ncurves = %zu; intervals = %d; flags = %d; bar = %g; key_rows = %d\narray "
          "name[curves]; array "
          "colour[curves]; array marker[curves]; array dash[curves]\n",
          looks.count, chart_has_intervals(chart), flags, bar_width(chart), key_rows);
  fprintf(page->out, "%s%sunset label\n", list_join(&looks, ""), bars ? bars_script : lines_script);
}

static void label_bars(const struct page *page, const struct axis *y) {
  const struct chart *chart = page->chart;
  fprintf(page->out, "foot = %g\n", 0.03 * y->max);
  for (size_t i = 0; i < chart->curve_count; i++)
    for (size_t j = 0; j < chart->curves[i].count; j++) {
      const struct point *point = &chart->curves[i].points[j];
      fprintf(page->out, "set label %s at %g, %g center textcolor rgb ink front\n",
              page_text(quantity(point->y.value, y->unit)), point->x + bar_offset(chart, i),
              fmax(point->y.value, point->y.high) + 0.035 * y->max);
    }
}

/* Returns how many panels the curves need, and the family of each. */
static int choose_panels(const struct chart *chart, enum family families[FAMILY_COUNT]) {
  size_t drawn = 0, of_family[FAMILY_COUNT] = {0};
  for (size_t i = 0; i < chart->curve_count; i++) {
    drawn += chart->curves[i].count > 0;
    of_family[chart->curves[i].style.family] += chart->curves[i].count > 0;
  }
  int panels = 0;
  for (enum family family = 0; family < FAMILY_COUNT; family++)
    if (of_family[family])
      families[panels++] = family;
  size_t most = chart->split == SPLIT_SOONER ? CURVES_A_PANEL / 2 : CURVES_A_PANEL;
  if (drawn > most && chart->split != SPLIT_NEVER && panels > 1)
    return panels;
  families[0] = FAMILY_COUNT;
  return 1;
}

static int curves_in(const struct chart *chart, enum family family) {
  int count = 0;
  for (size_t i = 0; i < chart->curve_count; i++)
    count += in_panel(&chart->curves[i], family);
  return count;
}

/* A single panel has its key on the right. Several go two abreast, each under its own key. */
void draw_curves(struct page *page) {
  enum { KEY_SAMPLE = 50, KEY_LINE = 23 };
  const struct chart *chart = page->chart;
  enum family families[FAMILY_COUNT];
  int panels = choose_panels(chart, families), most = 0;
  for (int i = 0; i < panels; i++)
    most = (int)fmax(most, curves_in(chart, families[i]));
  bool alone = panels == 1;
  int across = (WIDTH - MARGIN) / (alone ? 1 : 2), key_width = names_width(chart) + KEY_SAMPLE;
  int key_columns = (int)fmax(1, floor((double)across / key_width));
  int key_rows = alone ? 0 : (most + key_columns - 1) / key_columns;
  int above = alone ? LINE : 2 * LINE + key_rows * KEY_LINE;
  struct box box = {.width = across - AXIS_ROOM - 2 * MARGIN - (alone ? key_width : 0),
                    .height = alone ? (int)fmax(400, most * KEY_LINE) : 240};
  int stride = above + box.height + 3 * LINE + 6;

  struct axis x = chart->x, y = chart->y;
  fit_y(&y, chart, ALL_CATEGORIES, box.height);
  if (chart->kind == CHART_BARS) {
    x = (struct axis){.min = -0.5, .max = (double)chart->category_count - 0.5};
    for (size_t i = 0; i < chart->category_count; i++)
      x.ticks[x.tick_count++] = (struct tick){(double)i, chart->categories[i].title};
  } else {
    fit_x(&x, chart, box.width);
  }

  page_begin(page, (panels + 1) / 2 * stride);
  for (int i = 0; i < panels; i++) {
    box.left = MARGIN + AXIS_ROOM + i % 2 * across;
    box.top = page->top + above + i / 2 * stride;
    page_panel(page, box);
    if (!alone)
      page_label(page, family_titles[families[i]], box.left - AXIS_ROOM, box.top - above + LINE,
                 "font subheading textcolor rgb ink");
    page_axis(page, 'x', &x, box);
    page_axis(page, 'y', &y, box);
    if (chart->kind == CHART_BARS)
      label_bars(page, &y);
    put_curves(page, &x, families[i], key_rows);
  }
}
