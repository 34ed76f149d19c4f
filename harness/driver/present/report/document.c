#include "driver/present/report/report.h"

EMBED(page_css, "harness/driver/present/report/page.css");
EMBED(page_js, "harness/driver/present/report/page.js");

static void put_html(FILE *out, const char *string) {
  for (string = shareable(string); *string; string++)
    if (strchr("<>&\"'", *string))
      fprintf(out, "&#%d;", *string);
    else
      fputc(*string, out);
}

/* Escapes all but letters, digits and `also_plain`. */
static void put_url(FILE *out, const char *text, const char *also_plain) {
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    if (isalnum(*c) || strchr(also_plain, *c))
      fputc(*c, out);
    else
      fprintf(out, "%%%02X", *c);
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
  string = trim(copy(shareable(string)));
  for (const char *c = string; *c; c++)
    fprintf(out, "%s%c", is_markup(string, c) ? "\\" : "", *c);
}

static void put_waiting_heading(struct document *document) {
  const char *heading = document->section;
  if (!heading)
    return;
  document->section = NULL;
  document->context = heading;
  fputs("## ", document->markdown);
  put_markdown(document->markdown, heading);
  fputs("\n\n", document->markdown);
  fprintf(document->html, "<h2 id=\"%s\">", slug(heading));
  put_html(document->html, heading);
  fputs("</h2>\n", document->html);
}

static void put_markup(struct document *document, const char *markdown, const char *html) {
  put_waiting_heading(document);
  fputs(markdown, document->markdown);
  fputs(html, document->html);
}

/* Writes the string into each form, between that form's two pieces of markup. */
static void put(struct document *document, const char *string, const char *before,
                const char *after_it, const char *open, const char *close) {
  size_t mark = memory_mark();
  put_markup(document, before, open);
  put_markdown(document->markdown, string);
  put_html(document->html, string);
  put_markup(document, after_it, close);
  memory_release(mark);
}

/* In Markdown, a bracket would end the text of a link. */
static int rounded(int c) {
  switch (c) {
  case '[': return '(';
  case ']': return ')';
  default: return c;
  }
}

void document_begin(struct document *document, const char *title) {
  fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
        document->html);
  put_html(document->html, title);
  fprintf(document->html, "</title>\n<style>\n%s</style>\n<body>\n", page_css);
  put(document, title, "# ", "\n\n", "<h1>", "</h1>\n");
}

void document_end(struct document *document) {
  fprintf(document->html, "<script>\n%s</script>\n</body>\n</html>\n", page_js);
}

/* An anchor is made of slugs and digits, which need no escape. */
static void put_link(struct document *document, struct link link) {
  put(document, recased(link.text, rounded), "[", format("](%s)", link.url),
      format("<a href=\"%s\">", link.url), "</a>");
}

void document_links(struct document *document, const char *paragraph, const struct link *links,
                    size_t count) {
  put(document, paragraph, "", "", "<p>", "");
  for (size_t i = 0; i < count; i++) {
    const char *gap = i ? " · " : " ";
    put_markup(document, gap, gap);
    if (links[i].url)
      put_link(document, links[i]);
    else
      put(document, links[i].text, "", "", "", "");
  }
  put_markup(document, "\n\n", "</p>\n");
}

void document_files(struct document *document, const char *paragraph, const struct link *links,
                    size_t count) {
  put(document, paragraph, "", "", "<p>", "");
  for (size_t i = 0; i < count; i++) {
    const char *gap = i ? " · " : " ";
    put(document, links[i].text, format("%s[", gap), "](", gap, "");
    put_url(document->markdown, links[i].url, "/._-");
    fputc(')', document->markdown);
  }
  put_markup(document, "\n\n", "</p>\n");
}

void document_paragraph(struct document *document, const char *paragraph) {
  document_links(document, paragraph, NULL, 0);
}

void document_verdict(struct document *document, const char *style, const char *verdict,
                      const char *rest) {
  put(document, verdict, "**", "** ", format("<p><strong class=\"%s\">", style), "</strong> ");
  put(document, rest, "", "\n\n", "", "</p>\n");
}

void document_command(struct document *document, const char *line) {
  line = shareable_command(line);
  put_markup(document, format("    %s\n\n", line), "<pre>");
  put_html(document->html, line);
  fputs("</pre>\n", document->html);
}

void document_list(struct document *document, const struct list *items) {
  if (items->count == 0)
    return;
  put_markup(document, "", "<ul>\n");
  for (size_t i = 0; i < items->count; i++)
    put(document, items->items[i], "- ", "\n", "<li>", "</li>\n");
  put_markup(document, "\n", "</ul>\n");
}

void document_fold(struct document *document, struct link heading, bool open) {
  put(document, heading.text, format("<a id=\"%s\"></a>\n\n### ", heading.url + 1), "\n\n",
      format("<details id=\"%s\"%s>\n<summary>", heading.url + 1, open ? " open" : ""),
      "</summary>\n");
  document->context = heading.text;
}

void document_unfold(struct document *document) { put_markup(document, "", "</details>\n"); }

static void export_table(struct document *document, const struct table *table) {
  const char *wish = slug(format("%s %s", document->context, table->caption ? table->caption : ""));
  const char *name = wish;
  if (map_get(&document->tex_names, wish))
    name = format("%s--%zu", wish, document->tex_names.count);
  map_set(&document->tex_names, name, name);
  table_write_tex(table, format("%s/%s.tex", document->tex_folder, name));
}

static void put_cell(struct document *document, const struct table_cell *cell) {
  put_markup(document, " ", "<td");
  if (!isnan(cell->key))
    fprintf(document->html, " data-key=\"%.6g\"", cell->key);
  if (cell->style)
    fprintf(document->html, " class=\"%s\"", cell->style);
  fputc('>', document->html);
  if (cell->url)
    put_link(document, (struct link){cell->text, cell->url});
  else
    put(document, cell->text, "", "", "", "");
  fputs(" |", document->markdown);
}

void document_table(struct document *document, const struct table *table) {
  size_t columns = table->columns.count;
  if (table->count == 0 || columns == 0)
    return;

  if (table->caption)
    put(document, table->caption, "#### ", "\n\n", "<h4>", "</h4>\n");
  put_markup(
      document, "|",
      format("<div class=\"table %s\"><table>\n<thead><tr>", table->style ? table->style : ""));
  for (size_t i = 0; i < columns; i++)
    put(document, table->columns.items[i], " ", " |",
        holds_numbers(table, i) ? "<th class=number>" : "<th>", "");
  put_markup(document, "\n|", "\n<tbody>\n");
  for (size_t i = 0; i < columns; i++)
    put_markup(document, holds_numbers(table, i) ? " ---: |" : " --- |", "");
  bool marked = false;
  for (size_t i = 0; i < table->count; i++) {
    if (strstr(table->cells[i].text, FAILING_MARK))
      marked = true;
    if (i % columns == 0)
      put_markup(document, "\n|", "\n<tr>");
    put_cell(document, &table->cells[i]);
  }
  put_markup(document, "\n\n", "\n</table></div>\n");
  if (document->tex_folder)
    export_table(document, table);
  if (marked)
    document_paragraph(document, FAILING_NOTE);
}

const char *figure_anchor(const char *name) { return name ? format("#figure-%s", name) : NULL; }

/* Within tags, an apostrophe and a space mean the same as a quote and any blank, and a URL need not
 * escape them. */
static void shorten_for_url(char *svg) {
  bool in_tag = false;
  for (char *c = svg; *c; c++)
    if (*c == '<' || *c == '>')
      in_tag = *c == '<';
    else if (in_tag && *c == '"')
      *c = '\'';
    else if (in_tag && isspace((unsigned char)*c))
      *c = ' ';
}

void document_figure(struct document *document, const struct figure *figure, const char *url,
                     const char *path, const struct link *links, size_t count) {
  enum { LARGEST_FIGURE = 256 << 20 };
  size_t mark = memory_mark();
  const char *id = figure_anchor(figure->name) + 1;
  char *svg = read_file(path, LARGEST_FIGURE, NULL);
  shorten_for_url(svg);
  put(document, recased(figure->title, rounded), format("<a id=\"%s\"></a>![", id), "](",
      format("<figure id=\"%s\"><img alt=\"", id), "\" src=\"data:image/svg+xml,");
  put_url(document->markdown, url, "/._-");
  put_url(document->html, svg, "/._- ,:;='()<>");
  put_markup(document, ")\n\n", "\">\n");
  document_links(document, count ? "Tables:" : "", links, count);
  put_markup(document, "", "</figure>\n");
  memory_release(mark);
}
