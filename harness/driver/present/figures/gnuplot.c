/* Hands a chart to the scripts in plots/. gnuplot chooses the margins and tics, and sets the key.
 */
#include "driver/present/figures/figures.h"

EMBED(page_script, "plots/page.gp");
EMBED(lines_script, "plots/lines.gp");
EMBED(bars_script, "plots/bars.gp");
EMBED(rows_script, "plots/rows.gp");

/* In pixels. The width can be read on a phone. In a paper, type is 8 points high, or less where
 * the figure would be too narrow. */
enum { WIDTH = 500, LEAST_WIDTH = 320, PIXELS_AN_INCH = 108, LINE = 18, CHARACTER = 7 };
enum { LONGEST_NAME = 24, LONGEST_NOTE = 600 /* characters */ };

/* gnuplot expands backticks and macros before it reads octal escapes, so those are inert. After
 * "\0" it reads up to three more digits. */
static const char *quoted(const char *string) {
  char *escaped = allocate(strlen(string) + 1, sizeof "\\0000"), *end = escaped;
  for (const unsigned char *c = (const unsigned char *)string; *c; c++)
    end +=
        sprintf(end, *c >= 128 || isalnum(*c) || strchr(" _.,:=/()-", *c) ? "%c" : "\\0%03o", *c);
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
  return format("%s%s%s%s", shortened(curve->strategy, LONGEST_NAME),
                fails_conformance(chart->analysis->run, curve->strategy) ? FAILING_MARK : "",
                *curve->form ? ", " : "", curve->form);
}

/* Panels share their scales, unless the chart says otherwise. Tells page.gp the extent of the
 * values, in a unit that suits them, and returns what a value is multiplied by for that. */
static double put_axis(FILE *out, const struct chart *chart, const struct panel *panel, char name) {
  const struct chart_axis *axis = name == 'x' ? &panel->x : &panel->y;
  double least = INFINITY, most = -INFINITY, limit = axis->limit;
  for (const struct panel *p = chart->panels; p < chart->panels + chart->count; p++)
    for (const struct curve *c = p->curves;
         c->strategy && p->kind == panel->kind && (p == panel || !chart->own_scales); c++)
      for (size_t i = 0; i < c->count; i++) {
        struct estimate e = name == 'x' ? exactly(c->points[i].x) : c->points[i].y;
        least = fmin(least, has_interval(e) ? e.low : e.value);
        most = fmax(most, has_interval(e) ? e.high : e.value);
        if (limit > 0 && p->kind == PANEL_LINES && i + 1 == c->count)
          limit = fmax(limit, 1.5 * e.value); /* on a slow machine, a curve must still show */
      }
  most = limit > 0 ? fmin(most, limit) : most;
  bool log = !axis->linear && least > 0 && most >= 16 * least;
  const char *kind = axis->unit ? axis->unit : "";
  bool plain = name == 'x' && (!*kind || same(kind, "percentile"));
  struct unit unit =
      plain ? (struct unit){1, ""} : unit_for(log ? fmin(most, 5e4 * least) : most, kind);
  fprintf(out,
          "%c_least = %.7e; %c_most = %.7e; %c_log = %d; %c_unit = %s; %c_label = %s; %c_suffix = "
          "'%s%s'\n",
          name, least * unit.factor, name, most * unit.factor, name, log, name, quoted(kind), name,
          shown(axis->label ? axis->label : "", 2 * LONGEST_NAME), name, unit.name,
          same(unit.name, "%") ? "%" : "");
  return unit.factor;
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
  for (const struct curve *c = panel->curves; c->strategy; c++, fputs("\n\n", out))
    for (const struct point *p = c->points; p < c->points + c->count; p++)
      fprintf(out, "%.7g %.5g %.5g %.5g %d \"%s%s%s%s\"\n", x * p->x, y * p->y.value,
              y * (has_interval(p->y) ? p->y.low : p->y.value),
              y * (has_interval(p->y) ? p->y.high : p->y.value), p->flagged,
              isinf(p->y.high)  ? "> "
              : isinf(p->y.low) ? "< "
                                : "",
              quantity(p->y.value, panel->y.unit), p->flagged ? "*" : "", p->text ? p->text : "");
  fprintf(out, "END\n%sunset label\n",
          (const char *[]){lines_script, bars_script, rows_script}[panel->kind]);
}

/* With room for a key in as many columns as gnuplot will find. */
static int height_of(const struct chart *chart, const struct panel *panel, int width) {
  double entry = 0, count = (double)panel->count;
  for (const struct curve *c = panel->curves; c->strategy; c++)
    entry = fmax(entry, 8.4 * (text_width(name_of(chart, c)) + 7));
  double lines = panel->kind == PANEL_ROWS
                     ? count + 2
                     : 14 + ceil(count / fmax(1, floor((width - 60) / entry)));
  return LINE * ((int)lines + (*panel->title != '\0'));
}

void chart_draw(const struct chart *chart, FILE *out, const char *path, double inches) {
  int width = inches ? (int)fmax(LEAST_WIDTH, inches * PIXELS_AN_INCH) : WIDTH;
  int columns = chart->count > 1 && width >= 2 * LEAST_WIDTH ? 2 : 1, share = width / columns;
  struct list lines = {0};
  wrap(&lines, inches ? "" : shortened(chart->title, LONGEST_NOTE), width / (CHARACTER + 1));
  size_t title_lines = lines.count;
  for (size_t i = 0; !inches && i < chart->notes.count; i++)
    wrap(&lines, shortened(chart->notes.items[i], LONGEST_NOTE), width / CHARACTER + 6);
  int *tops = allocate(chart->count + 1, sizeof *tops); /* of each row of panels */
  tops[0] = LINE * (int)title_lines + (inches ? 0 : LINE / 2);
  for (size_t i = 0; i < chart->count; i++) {
    int *row = &tops[i / columns];
    row[1] = (int)fmax(row[1], row[0] + height_of(chart, &chart->panels[i], share));
  }
  int bottom = tops[(chart->count - 1) / columns + 1];
  fprintf(out, "format = '%s'; path = %s; width = %d; height = %zu; inch = %.4f\n%s",
          strrchr(path, '.') + 1, quoted(path), width,
          bottom + (LINE - 3) * (lines.count - title_lines) + LINE / 3,
          inches ? width / inches : 72, page_script);
  for (size_t i = 0; i < lines.count; i++)
    fprintf(out, "set label %s at screen across(6), down(%zu) %s\n",
            shown(lines.items[i], LONGEST_NOTE),
            i < title_lines ? LINE * i + 14 : bottom + (LINE - 3) * (i - title_lines) + 7,
            i < title_lines ? "font heading" : "font small textcolor rgb faint");
  fprintf(out, "groups = %zu; array group[groups + 1]\n", chart->groups.count);
  for (size_t i = 0; i < chart->groups.count; i++)
    fprintf(out, "group[%zu] = %s\n", i + 1, shown(chart->groups.items[i], LONGEST_NAME));
  for (int i = 0; i < (int)chart->count; i++) {
    const int *row = &tops[i / columns];
    fprintf(out, "set origin %d. / %d, down(%d); set size 1. / %d, %d. / height\n", i % columns,
            columns, row[1], columns, row[1] - row[0]);
    put_panel(out, chart, &chart->panels[i]);
  }
  fputs("unset multiplot\nunset output\n", out);
}
