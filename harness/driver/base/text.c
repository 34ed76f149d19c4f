#include "driver/base/base.h"

bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool made_of(const char *text, const char *characters) {
  return *text && !text[strspn(text, characters)];
}

bool is_utf8(const char *text) {
  json_t *string = json_string(text);
  bool valid = string != NULL;
  json_decref(string);
  return valid;
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

int text_width(const char *text) {
  int width = 0;
  for (; *text; text++)
    if (!continues_character(*text))
      width++;
  return width;
}

char *trim(char *text) {
  text += strspn(text, BLANKS);
  size_t length = strlen(text);
  while (length > 0 && strchr(BLANKS, text[length - 1]))
    text[--length] = '\0';
  return text;
}

char *recased(const char *text, int (*change)(int)) {
  char *changed = copy(text);
  for (char *c = changed; *c; c++)
    *c = (char)change((unsigned char)*c);
  return changed;
}

static int ascii(int c) { return c < 128 ? c : '?'; }
const char *as_utf8(const char *text) { return is_utf8(text) ? text : recased(text, ascii); }

const char *slug(const char *text) {
  char name[121], *end = name;
  for (; *text && end < name + sizeof name - 1; text++) {
    unsigned char c = *text;
    if (isalnum(c) || c == '_' || (c == '.' && end > name))
      *end++ = (char)tolower(c);
    else if (end > name && end[-1] != '-')
      *end++ = '-';
  }
  if (end > name && end[-1] == '-')
    end--;
  return format("%.*s", (int)(end - name), name);
}

static int blank_for_control(int c) { return iscntrl(c) ? ' ' : c; }
const char *one_line(const char *text) { return recased(text, blank_for_control); }

struct list words_of(const char *text) {
  static const char separators[] = "," BLANKS;
  struct list words = {0};
  char *end = allocate(strlen(text) + 1, 1); /* holds the words, one after another */
  text += strspn(text, separators);
  while (*text) {
    list_add(&words, end);
    while (*text && !strchr(separators, *text)) {
      if (text[0] == '\\' && text[1])
        text++;
      *end++ = *text++;
    }
    *end++ = '\0';
    text += strspn(text, separators);
  }
  return words;
}

/* Puts `escape` before each of the `special` characters, and `closing` after it. */
static char *escaped(const char *word, const char *special, const char *escape,
                     const char *closing) {
  char *text = allocate(strlen(word) + 1, strlen(escape) + 1 + strlen(closing)), *end = text;
  for (; *word; word++) {
    bool is_special = strchr(special, *word) != NULL;
    if (is_special)
      end = stpcpy(end, escape);
    *end++ = *word;
    if (is_special)
      end = stpcpy(end, closing);
  }
  return text;
}

char *words_text(const struct list *words) {
  struct list safe = {0};
  for (size_t i = 0; i < words->count; i++)
    list_add(&safe, escaped(words->items[i], "\\," BLANKS, "\\", ""));
  return list_join(&safe, " ");
}

char *shell_line(const struct list *words) {
  struct list quoted = {0};
  for (size_t i = 0; i < words->count; i++)
    if (made_of(words->items[i], LETTERS DIGITS "_-+=/.,:@%"))
      list_add(&quoted, words->items[i]);
    else
      list_add_format(&quoted, "'%s'", escaped(words->items[i], "'", "'\\", "'"));
  return list_join(&quoted, " ");
}

const char *printable(const char *text) {
  unsigned char *clean = (unsigned char *)copy(one_line(as_utf8(text)));
  for (unsigned char *c = clean; *c; c++)
    if (c[0] == 0xc2 && c[1] < 0xa0)
      c[1] = 0xa0; /* a C1 control becomes a blank */
    else if (c[0] == 0xef && c[1] == 0xbf && c[2] > 0xbd)
      c[2] = 0xbd; /* U+FFFE and U+FFFF become U+FFFD */
  return (const char *)clean;
}

/* How many bytes the first characters take. */
static int bytes_of(const char *text, int characters) {
  int bytes = 0;
  for (int i = 0; i < characters && text[bytes]; i++) {
    bytes++;
    while (continues_character(text[bytes]))
      bytes++;
  }
  return bytes;
}

const char *shortened(const char *text, int most) {
  return text_width(text) <= most ? text : format("%.*s…", bytes_of(text, most - 1), text);
}

void wrap(struct list *lines, const char *paragraph, int columns) {
  while (*paragraph) {
    int length = bytes_of(paragraph, columns);
    const char *space = paragraph[length] ? memrchr(paragraph, ' ', length + 1) : NULL;
    if (space && space > paragraph)
      length = (int)(space - paragraph);
    list_add_format(lines, "%.*s", length, paragraph);
    paragraph += length;
    if (*paragraph == ' ')
      paragraph++;
  }
}

const char *bash_word(const char *word) {
  if (same(one_line(word), word) && !strstr(word, NO_BREAK_SPACE)) {
    struct list one = LIST(word);
    return shell_line(&one);
  }
  struct list bytes = {0};
  for (const unsigned char *c = (const unsigned char *)word; *c; c++)
    if (isprint(*c) && *c != '\'' && *c != '\\')
      list_add_format(&bytes, "%c", *c);
    else
      list_add_format(&bytes, "\\x%02x", *c);
  return format("$'%s'", list_join(&bytes, ""));
}
