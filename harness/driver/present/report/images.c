#include "driver/present/report/report.h"

#include "driver/base/files.h"
#include "driver/base/text.h"

#include <ctype.h>
#include <string.h>
#include <zlib.h>

enum { LARGEST_FIGURE = 256 << 20 };

void put_url(FILE *out, const char *text, const char *also_plain) {
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    if (isalnum(*c) || strchr(also_plain, *c))
      fputc(*c, out);
    else
      fprintf(out, "%%%02X", *c);
}

/* Most of gnuplot's SVG is attributes that say what the root can say once, or what goes without
   saying. Returns the end of the copy. */
static char *copy_tag(char *out, const char *tag, const char *end) {
  static const char *const needless[] = {" stroke-linecap=\"butt\"", " stroke-linejoin=\"miter\"",
                                         " stroke-width=\"1.00\"",   " fill=\"none\"",
                                         " color=\"black\"",         " text-anchor=\"start\"",
                                         " font-size=\"12.00\"",     " font-family=\"sans-serif\"",
                                         " class=\"gridline\""};
  while (tag < end) {
    size_t i = 0;
    while (*tag == ' ' && i < COUNT_OF(needless) && !after(tag, needless[i]))
      i++;
    if (*tag == ' ' && i < COUNT_OF(needless))
      tag += strlen(needless[i]);
    else if (!isspace((unsigned char)*tag++))
      *out++ = (char)(tag[-1] == '"' ? '\'' : tag[-1]);
    else if (out[-1] != ' ')
      *out++ = ' ';
  }
  return out;
}

static const char *minified(const char *svg) {
  static const char root[] =
      "<svg fill='none' color='black' font-size='12' font-family='sans-serif'";
  char *small = allocate(strlen(svg) + sizeof root, 1), *out = small;
  bool rooted = false;
  for (const char *end; (end = strchr(svg, '>'));) {
    const char *next = end + 1 + strspn(end + 1, BLANKS);
    if (after(svg, "<g ") && after(next, "</g>")) {
      svg = next + strlen("</g>");
    } else if (after(svg, "<svg") && !rooted) {
      out = copy_tag(stpcpy(out, root), svg + strlen("<svg"), end + 1);
      svg = end + 1;
      rooted = true;
    } else {
      out = copy_tag(out, svg, end + 1);
      svg = end + 1;
    }
    size_t words = strcspn(svg, "<");
    out = strspn(svg, BLANKS) == words ? out : mempcpy(out, svg, words);
    svg += words;
  }
  return small;
}

void put_image(FILE *out, const char *path) {
  size_t mark = memory_mark();
  fputs("data:image/svg+xml,", out);
  put_url(out, minified(read_file(path, LARGEST_FIGURE, NULL)), "/._- ,:;='()<>");
  memory_release(mark);
}

void put_packed_image(FILE *out, const char *path) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" DIGITS "+/";
  size_t mark = memory_mark();
  const char *svg = minified(read_file(path, LARGEST_FIGURE, NULL));
  uLongf size = compressBound(strlen(svg));
  unsigned char *packed = allocate(size + 1, 1);
  if (compress(packed, &size, (const Bytef *)svg, strlen(svg)) != Z_OK)
    die("out of memory");
  for (size_t bit = 0; bit < 8 * size; bit += 6)
    fputc(digits[((packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8)) & 63], out);
  memory_release(mark);
}
