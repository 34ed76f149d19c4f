#include "driver/report/document.h"

#include "driver/base/files.h"
#include "driver/base/memory.h"
#include "driver/figures/embed.h"
#include "driver/results/wording.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

EMBED(page_css, "harness/driver/report/page.css");
EMBED(page_js, "harness/driver/report/page.js");

static void put_html(FILE *out, const char *string) {
  for (; *string; string++)
    if (strchr("<>&\"'", *string))
      fprintf(out, "&#%d;", *string);
    else
      fputc(iscntrl((unsigned char)*string) ? ' ' : *string, out);
}

static bool is_markup(const char *start, const char *c) {
  switch (*c) {
  case '_': return !(c > start && isalnum((unsigned char)c[-1]) && isalnum((unsigned char)c[1]));
  case '-':
  case '+':
  case '=': return c == start;
  case '.':
  case ')': return c > start && c == start + strspn(start, "0123456789") && (c[1] == ' ' || !c[1]);
  case '[': return strstr(c, "](") || strstr(c, "]:");
  default: return strchr("\\`*<>&|#~$", *c);
  }
}

static void put_markdown(FILE *out, const char *string) {
  string += strspn(string, " \t\r\n");
  for (const char *c = string; *c; c++) {
    if (is_markup(string, c))
      fputc('\\', out);
    fputc(iscntrl((unsigned char)*c) ? ' ' : *c, out);
  }
}

/* Writes the string into each form, between that form's two pieces of markup. */
static void put(struct document *document, const char *string, const char *before,
                const char *after, const char *open, const char *close) {
  fputs(before, document->markdown);
  put_markdown(document->markdown, string);
  fputs(after, document->markdown);
  fputs(open, document->html);
  put_html(document->html, string);
  fputs(close, document->html);
}

static void put_markup(struct document *document, const char *markdown, const char *html) {
  put(document, "", markdown, "", html, "");
}

void document_begin(struct document *document, const char *title, const struct list *sections) {
  fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
        document->html);
  put_html(document->html, title);
  fprintf(document->html, "</title>\n<style>\n%s</style>\n<body>\n", page_css);
  put(document, title, "# ", "\n\n", "<h1>", "</h1>\n<nav>\n");
  for (size_t i = 0; i < sections->count; i++) {
    fprintf(document->html, "<a href=\"#%s\">", slug(sections->items[i]));
    put_html(document->html, sections->items[i]);
    fputs("</a>\n", document->html);
  }
  fputs("</nav>\n", document->html);
}

void document_end(struct document *document) {
  fprintf(document->html, "<script>\n%s</script>\n</body>\n</html>\n", page_js);
}

void document_heading(struct document *document, int level, const char *heading) {
  put(document, heading, format("%.*s ", level, "######"), "\n\n",
      level == 2 ? format("<h2 id=\"%s\">", slug(heading)) : format("<h%d>", level),
      format("</h%d>\n", level));
}

void document_paragraph(struct document *document, const char *paragraph) {
  put(document, paragraph, "", "\n\n", "<p>", "</p>\n");
}

void document_code(struct document *document, const char *code) {
  fprintf(document->markdown, "    %s\n\n", one_line(code));
  fputs("<pre>", document->html);
  put_html(document->html, code);
  fputs("</pre>\n", document->html);
}

void document_list(struct document *document, struct list *items) {
  if (items->count) {
    put_markup(document, "", "<ul>\n");
    for (size_t i = 0; i < items->count; i++)
      put(document, items->items[i], "- ", "\n", "<li>", "</li>\n");
    put_markup(document, "\n", "</ul>\n");
  }
}

void document_fold(struct document *document, const char *heading) {
  put(document, heading, "### ", "\n\n", "<details>\n<summary>", "</summary>\n");
}

void document_unfold(struct document *document) { put_markup(document, "", "</details>\n"); }

void table_number(struct table *table, const char *string, double key) {
  table->entries = with_room(table->entries, table->count, sizeof *table->entries);
  table->entries[table->count++] = (struct table_entry){string, key};
}

void table_word(struct table *table, const char *word) { table_number(table, word, NAN); }

static bool holds_numbers(const struct table *table, size_t column) {
  for (size_t i = column; i < table->count; i += table->columns.count)
    if (!isnan(table->entries[i].key))
      return true;
  return false;
}

static void put_table(struct document *document, const struct table *table) {
  size_t columns = table->columns.count;
  if (table->count == 0 || columns == 0)
    return;
  if (table->caption)
    put(document, table->caption, "#### ", "\n\n", "<h4>", "</h4>\n");
  put_markup(document, "|", "<div class=\"scroll\"><table>\n<thead><tr>");
  for (size_t i = 0; i < columns; i++)
    put(document, table->columns.items[i], " ", " |",
        holds_numbers(table, i) ? "<th class=\"number\"><button>" : "<th><button>", "</button>");
  put_markup(document, "\n|", "\n<tbody>\n");
  for (size_t i = 0; i < columns; i++)
    put_markup(document, holds_numbers(table, i) ? " ---: |" : " --- |", "");
  for (size_t i = 0; i < table->count; i++) {
    const struct table_entry *entry = &table->entries[i];
    if (i % columns == 0)
      put_markup(document, "\n|", "\n<tr>");
    char cell[48] = "<td>";
    if (!isnan(entry->key))
      snprintf(cell, sizeof cell, "<td data-key=\"%.6g\">", entry->key);
    put(document, entry->text, " ", " |", cell, "");
  }
  put_markup(document, "\n\n", "\n</table></div>\n");
}

void document_table(struct document *document, struct table *table) { put_table(document, table); }

static void put_url(FILE *out, const char *string, const char *also_plain) {
  for (const unsigned char *c = (const unsigned char *)string; *c; c++)
    if (isalnum(*c) || strchr(also_plain, *c))
      fputc(*c, out);
    else if (*c != '\t')
      fprintf(out, "%%%02X", *c);
}

/* As an image, a figure can run no script and its ids clash with no other's. */
void document_figure(struct document *document, const char *title, const char *path,
                     const char *link) {
  enum { LARGEST_FIGURE = 256 << 20 };
  char *svg = read_file(path, LARGEST_FIGURE, NULL), *label = copy(title);
  for (char *c = label; (c = strpbrk(c, "[]"));)
    *c = *c == '[' ? '(' : ')';
  put(document, label, "![", "](", "<figure class=\"scroll\"><img alt=\"",
      "\" src=\"data:image/svg+xml,");
  put_url(document->markdown, link, "/._-");
  put_url(document->html, svg, "/._- ,:;='()<>");
  put_markup(document, ")\n\n", "\"></figure>\n");
}
