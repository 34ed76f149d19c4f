#include "driver/present/report/report.h"

void table_number(struct table *table, const char *text, double key) {
  *PUSH(table->cells, table->count) = (struct table_cell){text, .key = key};
}

void table_word(struct table *table, const char *word) { table_number(table, word, NAN); }

void table_words(struct table *table, struct list words) {
  for (size_t i = 0; i < words.count; i++)
    table_word(table, words.items[i]);
}

void table_link(struct table *table, struct link link) {
  *PUSH(table->cells, table->count) = (struct table_cell){link.text, NAN, .url = link.url};
}

void table_estimate(struct table *table, struct estimate estimate, const char *unit) {
  table_number(table, estimate_text(estimate, unit), sort_key(quoted_value(estimate), unit));
}

void table_ratio(struct table *table, struct estimate ratio, const char *metric) {
  table_number(table, ratio_text(ratio, metric), quoted_value(ratio));
}

bool holds_numbers(const struct table *table, size_t column) {
  for (size_t i = column; i < table->count; i += table->columns.count)
    if (!isnan(table->cells[i].key))
      return true;
  return false;
}

/* The braces keep the end of the row before from taking a bracket or a star for its own. */
static void put_tex(FILE *out, const char *text) {
  static const char *const macros[][2] = {{"\\", "\\textbackslash{}"},
                                          {"~", "\\textasciitilde{}"},
                                          {"^", "\\textasciicircum{}"},
                                          {"<", "\\textless{}"},
                                          {">", "\\textgreater{}"},
                                          {"|", "\\textbar{}"},
                                          {"÷", "$\\div$"},
                                          {"µ", "$\\mu$"},
                                          {"−", "$-$"},
                                          {"±", "$\\pm$"},
                                          {"†", "\\dag{}"},
                                          {"[", "{[}"},
                                          {"*", "{*}"},
                                          {"\ufffd", "?"}};
  for (text = shareable(text); *text;) {
    size_t i = 0;
    while (i < COUNT_OF(macros) && !after(text, macros[i][0]))
      i++;
    if (i < COUNT_OF(macros)) {
      fputs(macros[i][1], out);
      text += strlen(macros[i][0]);
      continue;
    }
    if (strchr("&%$#_{}", *text))
      fputc('\\', out);
    fputc(*text++, out);
  }
}

static const char *column_format(const struct table *table, size_t column) {
  enum { LONGEST_UNBROKEN = 32 };
  if (holds_numbers(table, column))
    return "r";
  for (size_t i = column; i < table->count; i += table->columns.count)
    if (text_width(table->cells[i].text) > LONGEST_UNBROKEN)
      return "p{0.25\\linewidth}";
  return "l";
}

/* A long heading takes several lines, so that it does not widen its column. */
static void put_heading(FILE *out, const struct table *table, size_t column) {
  enum { LONGEST_LINE = 14 };
  struct list words = list_split(table->columns.items[column], " ");
  bool stacked = text_width(table->columns.items[column]) > LONGEST_LINE;
  int used = 0;
  if (stacked)
    fprintf(out, "\\begin{tabular}[b]{@{}%c@{}}", holds_numbers(table, column) ? 'r' : 'l');
  for (size_t i = 0; i < words.count; i++) {
    int width = text_width(words.items[i]);
    if (i > 0 && used + width > LONGEST_LINE) {
      fputs("\\\\", out);
      used = 0;
    } else if (i > 0) {
      fputc(' ', out);
    }
    put_tex(out, words.items[i]);
    used += width + 1;
  }
  if (stacked)
    fputs("\\end{tabular}", out);
}

void table_write_tex(const struct table *table, const char *path) {
  size_t columns = table->columns.count;
  FILE *out = output_open(path);
  fputs("{\\setlength{\\tabcolsep}{3pt}%\n\\begin{tabular}{@{}", out);
  for (size_t column = 0; column < columns; column++)
    fputs(column_format(table, column), out);
  fputs("@{}}\n\\toprule\n", out);
  for (size_t column = 0; column < columns; column++) {
    put_heading(out, table, column);
    fputs(column + 1 < columns ? " & " : " \\\\\n\\midrule\n", out);
  }
  for (size_t row = 0; columns > 0 && row < table->count; row += columns)
    for (size_t column = 0; column < columns; column++) {
      put_tex(out, table->cells[row + column].text);
      fputs(column + 1 < columns ? " & " : " \\\\\n", out);
    }
  fputs("\\bottomrule\n\\end{tabular}}\n", out);
  output_close(out, path);
}
