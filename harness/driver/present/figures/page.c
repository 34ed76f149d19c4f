#include "driver/present/figures/figures.h"

#include "driver/analyse/median.h"

#include <ctype.h>
#include <string.h>

EMBED(page_script, "plots/page.gp");

enum { LABEL_WIDTH = 56, LABEL_HEIGHT = 32 }; /* what a tick needs, in pixels */
enum { LONGEST_NAME = 24, LONGEST_NOTE = 600 /* characters */ };

/* gnuplot expands backticks and macros before it reads octal escapes, so those are inert. After
 * "\0" it reads up to three more digits. */
static const char *gnuplot_string(const char *string) {
  char *escaped = allocate(strlen(string) + 1, sizeof "\\0000"), *end = escaped;
  for (const unsigned char *c = (const unsigned char *)string; *c; c++)
    end +=
        sprintf(end, *c >= 128 || isalnum(*c) || strchr(" _.,:=/()-", *c) ? "%c" : "\\0%03o", *c);
  return format("\"%s\"", escaped);
}

/* The same for text to show. The SVG terminal would copy "&#x" into the file as markup, and XML
 * forbids "]]>". */
const char *page_text(const char *string) {
  const char *markup;
  while ((markup = strstr(string, "&#x")) || (markup = strstr(string, "]]>")))
    string = format("%.*s\u200b%s", (int)(markup + 1 - string), string, markup + 1);
  return gnuplot_string(printable(string));
}

void page_label(const struct sheet *page, const char *label, int x, int y, const char *look) {
  fprintf(page->out, "set label %s at screen across(%d), down(%d) %s\n", page_text(label), x, y,
          look);
}

void page_begin(struct sheet *page, int panels_height) {
  struct list title = {0}, notes = {0};
  int room = page->width - 2 * MARGIN;
  if (!page->inches) {
    wrap(&title, shortened(page->chart->title, LONGEST_NOTE), room / (CHARACTER + 2));
    for (size_t i = 0; i < page->chart->notes.count; i++)
      wrap(&notes, shortened(page->chart->notes.items[i], LONGEST_NOTE), room / CHARACTER);
  }
  page->top = title.count ? MARGIN + (int)title.count * (LINE + 5) + (int)notes.count * LINE : 0;
  fprintf(page->out, "format = '%s'; path = %s; width = %d; height = %d; inch = %.4f\n%s",
          page->format, gnuplot_string(page->path), page->width, page->top + panels_height,
          page->inches ? page->width / page->inches : 72, page_script);
  int y = MARGIN + LINE / 2;
  for (size_t i = 0; i < title.count; i++, y += LINE + 5)
    page_label(page, title.items[i], MARGIN, y, "font heading textcolor rgb ink");
  for (size_t i = 0; i < notes.count; i++, y += LINE)
    page_label(page, notes.items[i], MARGIN, y, "textcolor rgb faint");
}

void page_panel(const struct sheet *page, struct box box) {
  fprintf(page->out,
          "set lmargin at screen across(%d); set rmargin at screen across(%d)\n"
          "set tmargin at screen down(%d); set bmargin at screen down(%d)\n",
          box.left, box.left + box.width, box.top, box.top + box.height);
}

void page_axis(const struct sheet *page, char name, const struct chart_axis *axis, struct box box) {
  fprintf(page->out, "unset logscale %c; set %crange [%.9g:%.9g]\n", name, name, axis->min,
          axis->max);
  if (axis->log)
    fprintf(page->out, "set logscale %c\n", name);
  fprintf(page->out, "set %ctics (", name);
  for (size_t i = 0; i < axis->tick_count; i++) {
    /* A tick's label is a format. */
    struct list pieces = {0};
    for (const char *c = axis->ticks[i].label; *c; c++)
      list_add_format(&pieces, *c == '%' ? "%c%%" : "%c", *c);
    fprintf(page->out, "%s%s %.9g", i ? ", " : "", page_text(list_join(&pieces, "")),
            axis->ticks[i].place);
  }
  fputs(")\n", page->out);
  if (axis->label && name == 'x')
    page_label(page, shortened(axis->label, box.width / CHARACTER), box.left + box.width / 2,
               box.top + box.height + 2 * LINE + 2, "center textcolor rgb ink");
  else if (axis->label)
    page_label(page, shortened(axis->label, box.height / CHARACTER + 6), box.left - AXIS_ROOM + 4,
               box.top + box.height / 2, "center rotate by 90 textcolor rgb ink");
}

struct numbers {
  double *values;
  size_t count;
};

/* In order: every x; or every y, with its interval, of one category or of all. */
static struct numbers numbers_of(const struct chart *chart, char axis, int category, double also) {
  struct numbers numbers = {0};
  if (!isnan(also))
    *PUSH(numbers.values, numbers.count) = also;
  for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
    for (size_t j = 0; j < c->count; j++) {
      const struct point *p = &c->points[j];
      const double values[] = {axis == 'x' ? p->x : p->y.value, p->y.low, p->y.high,
                               p->published > 0 ? p->published : NAN};
      for (size_t i = 0; i < (axis == 'x' ? 1 : COUNT_OF(values)); i++)
        if (isfinite(values[i]) && (category == ALL_CATEGORIES || p->x == category))
          *PUSH(numbers.values, numbers.count) = values[i];
    }
  sort_numbers(numbers.values, numbers.count);
  return numbers;
}

void fit_x(struct chart_axis *axis, const struct chart *chart, int pixels) {
  struct numbers numbers = numbers_of(chart, 'x', ALL_CATEGORIES, NAN);
  if (chart->x_is_setting)
    axis_fit_setting(axis, numbers.values, numbers.count, pixels);
  else
    axis_fit(axis, numbers.values, numbers.count, pixels, LABEL_WIDTH);
}

void fit_y(struct chart_axis *axis, const struct chart *chart, int category, int pixels) {
  bool across = category != ALL_CATEGORIES,
       from_one = across && chart->categories[category].is_ratio;
  struct numbers numbers =
      numbers_of(chart, 'y', chart->one_scale ? ALL_CATEGORIES : category, from_one ? 1 : NAN);
  axis_fit(axis, numbers.values, numbers.count, pixels, across ? LABEL_WIDTH : LABEL_HEIGHT);
}

const char *curve_name(const struct curve *curve) {
  const char *name = shortened(curve->strategy, LONGEST_NAME);
  return *curve->form ? format("%s, %s", name, curve->form) : name;
}

const char *point_text(const struct point *point, const char *unit) {
  return format("%s%s%s",
                isinf(point->y.high)  ? "> "
                : isinf(point->y.low) ? "< "
                                      : "",
                quantity(point->y.value, unit), point->flagged ? "*" : "");
}

void page_estimate(FILE *out, double x, struct estimate y) {
  fprintf(out, "%.7g %.5g %.5g %.5g", x, y.value, has_interval(y) ? y.low : y.value,
          has_interval(y) ? y.high : y.value);
}

/* Upright bars need room for their numbers, and lie down where there is none. */
void page_draw(struct sheet page) {
  const struct chart *chart = page.chart;
  bool crowded = chart->category_count * (chart->curve_count + 1) * 5 * CHARACTER >
                 (size_t)(page.width - AXIS_ROOM);
  if (chart->kind == CHART_ROWS || (chart->kind == CHART_BARS && crowded))
    draw_rows(&page);
  else
    draw_curves(&page);
  fputs("unset multiplot\nunset output\n", page.out);
}
