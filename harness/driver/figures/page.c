#include "driver/figures/page.h"

#include "driver/base/memory.h"
#include "driver/figures/embed.h"
#include "driver/results/wording.h"
#include "driver/stats/median.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

EMBED(page_script, "plots/page.gp");

enum { LABEL_WIDTH = 56, LABEL_HEIGHT = 32 }; /* what a tick needs, in pixels */
enum { LONGEST_NAME = 28 /* characters */, LONGEST_NOTE = 6 /* lines */ };

/* gnuplot expands backticks and macros before it reads octal escapes, so those are inert. After
 * "\0" it reads up to three more digits. */
static const char *gnuplot_string(const char *string) {
  char *escaped = allocate(strlen(string) + 1, sizeof "\\0000"), *end = escaped;
  for (const unsigned char *c = (const unsigned char *)string; *c; c++)
    end +=
        sprintf(end, *c >= 128 || isalnum(*c) || strchr(" _.,:=/()-", *c) ? "%c" : "\\0%03o", *c);
  const char *quoted = format("\"%s\"", escaped);
  return quoted;
}

/* The same for text to show. The SVG terminal would copy "&#x" into the file as markup. */
const char *page_text(const char *string) {
  const char *markup;
  while ((markup = strstr(string, "&#x")))
    string = format("%.*s\u200b%s", (int)(markup + 1 - string), string, markup + 1);
  return gnuplot_string(one_line(string));
}

/* How many bytes the first characters take. */
static int bytes_of(const char *string, int characters) {
  int bytes = 0;
  while (string[bytes] && ((string[bytes] & 0xc0) == 0x80 || characters-- > 0))
    bytes++;
  return bytes;
}

const char *shortened(const char *string, int most) {
  return text_width(string) <= most ? string : format("%.*s…", bytes_of(string, most - 1), string);
}

static void wrap(struct list *lines, const char *paragraph, int columns) {
  for (paragraph = shortened(paragraph, LONGEST_NOTE * columns); *paragraph;) {
    int length = bytes_of(paragraph, columns);
    const char *space = paragraph[length] ? memrchr(paragraph, ' ', length) : NULL;
    if (space && space > paragraph)
      length = (int)(space - paragraph);
    list_add_format(lines, "%.*s", length, paragraph);
    paragraph += length + (paragraph[length] == ' ');
  }
}

void page_label(const struct page *page, const char *label, int x, int y, const char *look) {
  fprintf(page->out, "set label %s at screen across(%d), down(%d) %s\n", page_text(label), x, y,
          look);
}

void page_begin(struct page *page, int panels_height) {
  struct list title = {0}, notes = {0};
  wrap(&title, page->chart->title, (WIDTH - 2 * MARGIN) / (CHARACTER + 3));
  for (size_t i = 0; i < page->chart->notes.count; i++)
    wrap(&notes, page->chart->notes.items[i], (WIDTH - 2 * MARGIN) / CHARACTER);
  page->top = MARGIN + (int)title.count * (LINE + 7) + (int)notes.count * LINE;
  fprintf(page->out, "format = '%s'; path = %s; width = %d; height = %d\n%s", page->format,
          gnuplot_string(page->path), WIDTH, page->top + panels_height, page_script);
  int y = MARGIN + LINE / 2;
  for (size_t i = 0; i < title.count; i++, y += LINE + 7)
    page_label(page, title.items[i], MARGIN, y, "font heading textcolor rgb ink");
  for (size_t i = 0; i < notes.count; i++, y += LINE)
    page_label(page, notes.items[i], MARGIN, y, "textcolor rgb faint");
}

void page_panel(const struct page *page, struct box box) {
  fprintf(page->out,
          "set lmargin at screen across(%d); set rmargin at screen across(%d)\n"
          "set tmargin at screen down(%d); set bmargin at screen down(%d)\n",
          box.left, box.left + box.width, box.top, box.top + box.height);
}

void page_axis(const struct page *page, char name, const struct axis *axis, struct box box) {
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
    page_label(page, axis->label, box.left + box.width / 2, box.top + box.height + 2 * LINE + 4,
               "center textcolor rgb ink");
  else if (axis->label)
    page_label(page, axis->label, box.left - AXIS_ROOM + 8, box.top + box.height / 2,
               "center rotate by 90 textcolor rgb ink");
}

struct numbers {
  double *values;
  size_t count;
};

/* In order: every x; or every y, with its interval, of one category or of all. */
static struct numbers numbers_of(const struct chart *chart, char axis, int category, double also) {
  size_t room = 1;
  for (size_t i = 0; i < chart->curve_count; i++)
    room += 3 * chart->curves[i].count;
  struct numbers numbers = {allocate(room, sizeof(double)), !isnan(also)};
  numbers.values[0] = also;
  for (const struct curve *c = chart->curves; c < chart->curves + chart->curve_count; c++)
    for (const struct point *p = c->points; p < c->points + c->count; p++) {
      const double values[] = {axis == 'x' ? p->x : p->y.value, p->y.low, p->y.high};
      for (size_t i = 0; i < (axis == 'x' ? 1 : COUNT_OF(values)); i++)
        if (!isnan(values[i]) && (category == ALL_CATEGORIES || p->x == category))
          numbers.values[numbers.count++] = values[i];
    }
  sort_numbers(numbers.values, numbers.count);
  return numbers;
}

void fit_x(struct axis *axis, const struct chart *chart, int pixels) {
  struct numbers numbers = numbers_of(chart, 'x', ALL_CATEGORIES, NAN);
  if (chart->x_is_setting)
    axis_fit_setting(axis, numbers.values, numbers.count, pixels);
  else
    axis_fit(axis, numbers.values, numbers.count, pixels, LABEL_WIDTH);
}

void fit_y(struct axis *axis, const struct chart *chart, int category, int pixels) {
  bool across = category != ALL_CATEGORIES,
       from_one = across && chart->categories[category].is_ratio;
  struct numbers numbers =
      numbers_of(chart, 'y', chart->one_scale ? ALL_CATEGORIES : category, from_one ? 1 : NAN);
  axis_fit(axis, numbers.values, numbers.count, pixels, across ? LABEL_WIDTH : LABEL_HEIGHT);
}

const char *curve_name(const struct curve *curve) {
  const char *name = shortened(curve->strategy, LONGEST_NAME);
  return curve->form ? format("%s, %s", name, curve->form) : name;
}

int names_width(const struct chart *chart) {
  int longest = 0;
  for (size_t i = 0; i < chart->curve_count; i++)
    longest = (int)fmax(longest, text_width(curve_name(&chart->curves[i])));
  return longest * CHARACTER + 8;
}

void page_estimate(FILE *out, double x, struct estimate y) {
  fprintf(out, "%.7g %.5g %.5g %.5g", x, y.value, isnan(y.low) ? y.value : y.low,
          isnan(y.high) ? y.value : y.high);
}

void page_draw(FILE *script, const struct chart *chart, const char *format, const char *path) {
  struct page page = {script, chart, format, path, 0};
  if (chart->kind == CHART_ROWS)
    draw_rows(&page);
  else
    draw_curves(&page);
  fputs("unset multiplot\nunset output\n", script);
}
