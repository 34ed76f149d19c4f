#include "driver/base/scratch.h"

#include "driver/base/memory.h"

#include <ctype.h>
#include <stdlib.h>

static struct list texts;

static char *keep(char *string) {
  list_add(&texts, string);
  free(string);
  return texts.items[texts.count - 1];
}

const char *text(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *string = keep(vformat(pattern, arguments));
  va_end(arguments);
  return string;
}

const char *text_join(struct list *list, const char *separator) {
  char *joined = keep(list_join(list, separator));
  list_free(list);
  return joined;
}

void text_release(void) { list_free(&texts); }

int text_width(const char *string) {
  int width = 0;
  for (; *string; string++)
    width += (*string & 0xc0) != 0x80;
  return width;
}

const char *slug(const char *string) {
  char name[121], *end = name;
  for (; *string && end < name + sizeof name - 1; string++) {
    unsigned char c = *string;
    if (isalnum(c) || c == '_' || (c == '.' && end > name))
      *end++ = (char)tolower(c);
    else if (end > name && end[-1] != '-')
      *end++ = '-';
  }
  if (end > name && end[-1] == '-')
    end--;
  return text("%.*s", (int)(end - name), name);
}

const char *one_line(const char *string) {
  char *line = keep(xstrdup(string));
  for (char *c = line; *c; c++)
    if (iscntrl((unsigned char)*c))
      *c = ' ';
  return line;
}
