#include "driver/present/report/report.h"

void table_number(struct table *table, const char *text, double key) {
  *PUSH(table->cells, table->count) = (struct table_cell){text, key, NULL};
}

void table_word(struct table *table, const char *word) { table_number(table, word, NAN); }

void table_words(struct table *table, struct list words) {
  for (size_t i = 0; i < words.count; i++)
    table_word(table, words.items[i]);
}

void table_estimate(struct table *table, struct estimate estimate, const char *unit) {
  table_number(table, estimate_text(estimate, unit), sort_key(estimate.value, unit));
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
                                          {"[", "{[}"},
                                          {"*", "{*}"},
                                          {"\ufffd", "?"}};
  for (text = printable(text); *text;) {
    size_t i = 0;
    while (i < COUNT_OF(macros) && !after(text, macros[i][0]))
      i++;
    if (i < COUNT_OF(macros))
      fputs(macros[i][1], out);
    else
      fprintf(out, "%s%c", strchr("&%$#_{}", *text) ? "\\" : "", *text);
    text += i < COUNT_OF(macros) ? strlen(macros[i][0]) : 1;
  }
}

void table_write_tex(const struct table *table, const char *path) {
  enum { LONGEST_UNBROKEN = 32 };
  size_t columns = table->columns.count;
  FILE *out = output_open(path);
  fputs("\\begin{tabular}{", out);
  for (size_t column = 0; column < columns; column++) {
    bool prose = false;
    for (size_t i = column; i < table->count; i += columns)
      prose |= text_width(table->cells[i].text) > LONGEST_UNBROKEN;
    fputs(holds_numbers(table, column) ? "r" : prose ? "p{0.25\\linewidth}" : "l", out);
  }
  fputs("}\n\\toprule\n", out);
  for (size_t i = 0; columns && i < columns + table->count; i++) {
    put_tex(out, i < columns ? table->columns.items[i] : table->cells[i - columns].text);
    fputs((i + 1) % columns ? " & " : i < columns ? " \\\\\n\\midrule\n" : " \\\\\n", out);
  }
  fputs("\\bottomrule\n\\end{tabular}\n", out);
  output_close(out, path);
}
