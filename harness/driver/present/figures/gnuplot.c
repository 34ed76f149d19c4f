/* Hands a chart to the scripts in plots/. gnuplot chooses the margins and tics, and sets the key.
 */
#include "driver/present/figures/figures.h"

EMBED(page_script, "plots/page.gp");
EMBED(lines_script, "plots/lines.gp");
EMBED(bars_script, "plots/bars.gp");
EMBED(rows_script, "plots/rows.gp");
EMBED(stacks_script, "plots/stacks.gp");

static const char *const panel_scripts[] = {[PANEL_LINES] = lines_script,
                                            [PANEL_BARS] = bars_script,
                                            [PANEL_ROWS] = rows_script,
                                            [PANEL_STACKS] = stacks_script};

/* In pixels. The width can be read on a phone. In a paper, type is 8 points high, or less where
 * the figure would be too narrow. */
enum { WIDTH = 500, LEAST_WIDTH = 320, PIXELS_AN_INCH = 108, LINE = 18, CHARACTER = 7 };
enum { NOTE_LINE = 15 };
enum { LONGEST_NAME = 24, LONGEST_NOTE = 600 /* characters */ };

/* gnuplot expands backticks and macros before it reads octal escapes, so those are inert. After
 * "\0" it reads up to three more digits. */
static const char *quoted(const char *string) {
  char *escaped = allocate(strlen(string) + 1, sizeof "\\0000"), *end = escaped;
  for (const unsigned char *c = (const unsigned char *)string; *c; c++)
    if (*c >= 128 || isalnum(*c) || strchr(" _.,:=/()-", *c))
      *end++ = (char)*c;
    else
      end += sprintf(end, "\\0%03o", *c);
  return format("\"%s\"", escaped);
}

/* The same for text to show. The SVG terminal would copy "&#x" into the file as markup, and XML
 * forbids "]]>". */
static const char *shown(const char *string, int most_characters) {
  const char *markup;
  string = shareable(string);
  while ((markup = strstr(string, "&#x")) || (markup = strstr(string, "]]>")))
    string = format("%.*s\u200b%s", (int)(markup + 1 - string), string, markup + 1);
  return quoted(shortened(string, most_characters));
}

static const char *name_of(const struct chart *chart, const struct curve *curve) {
  const char *name = shortened(curve->strategy, LONGEST_NAME);
  if (fails_conformance(chart->analysis->run, curve->strategy))
    name = format("%s" FAILING_MARK, name);
  return *curve->form ? format("%s, %s", name, curve->form) : name;
}

static double low_end(struct estimate e) { return has_interval(e) ? e.low : e.value; }
static double high_end(struct estimate e) { return has_interval(e) ? e.high : e.value; }

struct extent {
  double least, most;
  double last; /* the greatest value at which a curve ends */
};

static void extend(struct extent *extent, const struct panel *panel, char axis) {
  for (const struct curve *c = panel->curves; c->strategy; c++)
    for (size_t i = 0; i < c->count; i++) {
      struct estimate e = axis == 'x' ? exactly(c->points[i].x) : c->points[i].y;
      extent->least = fmin(extent->least, low_end(e));
      extent->most = fmax(extent->most, high_end(e));
      if (i + 1 == c->count)
        extent->last = fmax(extent->last, e.value);
    }
}

/* Panels of one kind share their scales, unless the chart says otherwise. */
static struct extent extent_of(const struct chart *chart, const struct panel *panel, char axis) {
  struct extent extent = {INFINITY, -INFINITY, -INFINITY};
  for (const struct panel *p = chart->panels; p < chart->panels + chart->count; p++)
    if (p == panel || (p->kind == panel->kind && !chart->own_scales))
      extend(&extent, p, axis);
  double limit = axis == 'x' ? panel->x.limit : panel->y.limit;
  if (limit > 0 && panel->kind == PANEL_LINES)
    limit = fmax(limit, 1.5 * extent.last); /* on a slow machine, a curve must still show */
  if (limit > 0)
    extent.most = fmin(extent.most, limit);
  return extent;
}

/* Tells page.gp the extent of the values, in a unit that suits them, and returns what a value is
 * multiplied by for that. */
static double put_axis(FILE *out, const struct chart *chart, const struct panel *panel, char name) {
  const struct chart_axis *axis = name == 'x' ? &panel->x : &panel->y;
  const char *kind = axis->unit ? axis->unit : "";
  struct extent extent = extent_of(chart, panel, name);
  bool log = !axis->linear && extent.least > 0 && extent.most >= 16 * extent.least;
  /* On a logarithmic axis, the least value must not need many zeros either. */
  struct unit unit = unit_for(log ? fmin(extent.most, 5e4 * extent.least) : extent.most, kind);
  if (name == 'x' && (!*kind || same(kind, "percentile")))
    unit = (struct unit){1, ""};
  fprintf(out, "%c_least = %.7e; %c_most = %.7e; %c_log = %d\n", name, extent.least * unit.factor,
          name, extent.most * unit.factor, name, log);
  fprintf(out, "%c_unit = %s; %c_label = %s; %c_suffix = '%s'\n", name, quoted(kind), name,
          shown(axis->label ? axis->label : "", 2 * LONGEST_NAME), name,
          same(unit.name, "%") ? "%%" : unit.name);
  return unit.factor;
}

static const char *value_text(const struct point *point, const char *unit) {
  const char *text = quantity(point->y.value, unit);
  if (is_bound(point->y))
    text = format("%s %s", isinf(point->y.high) ? ">" : "<", text);
  return format("%s%s%s", text, point->flagged ? "*" : "", point->text ? point->text : "");
}

static void put_panel(FILE *out, const struct chart *chart, const struct panel *panel) {
  double x = put_axis(out, chart, panel, 'x'), y = put_axis(out, chart, panel, 'y');
  fprintf(out,
          "set title %s font subheading\nabove = %g; curves = %zu\n"
          "array name[curves]; array colour[curves]; array marker[curves]; array second[curves]\n",
          shown(panel->title, 3 * LONGEST_NAME), *panel->title ? 1.7 : 0.6, panel->count);
  for (const struct curve *c = panel->curves; c->strategy; c++)
    fprintf(out, "i = %td; name[i] = %s; colour[i] = %u; marker[i] = %d; second[i] = %d\n",
            c - panel->curves + 1, shown(name_of(chart, c), LONGEST_NOTE), c->style.colour,
            c->style.marker, *c->form != '\0');
  fprintf(out, "x_mark = %.7e\n$data << END\n", x * panel->x.mark);
  for (const struct curve *c = panel->curves; c->strategy; c++) {
    for (const struct point *p = c->points; p < c->points + c->count; p++)
      fprintf(out, "%.7g %.5g %.5g %.5g %d \"%s\" %.5g\n", x * p->x, y * p->y.value,
              y * low_end(p->y), y * high_end(p->y), p->flagged, value_text(p, panel->y.unit),
              y * p->start);
    fputs("\n\n", out);
  }
  fprintf(out, "END\n%sunset label\n", panel_scripts[panel->kind]);
}

/* In as many columns as gnuplot will find. */
static int lines_of_key(const struct chart *chart, const struct panel *panel, int width) {
  double entry = 0;
  for (const struct curve *c = panel->curves; c->strategy; c++)
    entry = fmax(entry, 8.4 * (text_width(name_of(chart, c)) + 7));
  return (int)ceil((double)panel->count / fmax(1, floor((width - 60) / entry)));
}

static int height_of(const struct chart *chart, const struct panel *panel, int width) {
  enum { LINES_OF_PLOT = 14, LINES_OF_AXIS = 2 };
  int lines = *panel->title ? 1 : 0;
  if (panel->kind == PANEL_ROWS)
    lines += (int)panel->count + LINES_OF_AXIS;
  else if (panel->kind == PANEL_STACKS)
    lines += (int)chart->groups.count + LINES_OF_AXIS + 2 + lines_of_key(chart, panel, width);
  else
    lines += LINES_OF_PLOT + lines_of_key(chart, panel, width);
  return LINE * lines;
}

/* From the top: the title, the panels in rows, and the notes. */
struct page_layout {
  int width, height, columns;
  int *tops;                /* of each row of panels, and then of what follows them */
  int bottom;               /* of the last row */
  struct list title, notes; /* their lines */
};

static struct page_layout lay_out(const struct chart *chart, double inches) {
  struct page_layout page = {WIDTH, .columns = 1, .tops = allocate(chart->count + 1, sizeof(int))};
  if (inches) {
    page.width = (int)fmax(LEAST_WIDTH, inches * PIXELS_AN_INCH);
  } else {
    wrap(&page.title, shortened(chart->title, LONGEST_NOTE), WIDTH / (CHARACTER + 1));
    for (size_t i = 0; i < chart->notes.count; i++)
      wrap(&page.notes, shortened(chart->notes.items[i], LONGEST_NOTE), WIDTH / CHARACTER + 6);
    page.tops[0] = LINE * (int)page.title.count + LINE / 2;
  }
  if (chart->count > 1 && page.width >= 2 * LEAST_WIDTH)
    page.columns = 2;
  for (size_t i = 0; i < chart->count; i++) {
    size_t row = i / page.columns;
    int end = page.tops[row] + height_of(chart, &chart->panels[i], page.width / page.columns);
    page.bottom = page.tops[row + 1] = MAX(page.tops[row + 1], end);
  }
  page.height = page.bottom + NOTE_LINE * (int)page.notes.count + LINE / 3;
  return page;
}

void chart_draw(const struct chart *chart, FILE *out, const char *path, double inches) {
  struct page_layout page = lay_out(chart, inches);
  fprintf(out, "format = '%s'; path = %s; width = %d; height = %d; inch = %.4f\n%s",
          strrchr(path, '.') + 1, quoted(path), page.width, page.height,
          inches ? page.width / inches : 72, page_script);
  for (size_t i = 0; i < page.title.count; i++)
    fprintf(out, "set label %s at screen across(6), down(%zu) font heading\n",
            shown(page.title.items[i], LONGEST_NOTE), LINE * i + 14);
  for (size_t i = 0; i < page.notes.count; i++)
    fprintf(out, "set label %s at screen across(6), down(%zu) font small textcolor rgb faint\n",
            shown(page.notes.items[i], LONGEST_NOTE), page.bottom + NOTE_LINE * i + 7);
  fprintf(out, "groups = %zu; array group[groups + 1]\n", chart->groups.count);
  for (size_t i = 0; i < chart->groups.count; i++)
    fprintf(out, "group[%zu] = %s\n", i + 1, shown(chart->groups.items[i], LONGEST_NAME));
  for (int i = 0; i < (int)chart->count; i++) {
    int top = page.tops[i / page.columns], bottom = page.tops[i / page.columns + 1];
    fprintf(out, "set origin %d. / %d, down(%d); set size 1. / %d, %d. / height\n",
            i % page.columns, page.columns, bottom, page.columns, bottom - top);
    put_panel(out, chart, &chart->panels[i]);
  }
  fputs("unset multiplot\nunset output\n", out);
}
