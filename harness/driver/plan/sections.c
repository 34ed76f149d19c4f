/* inih tells entries, continuations, comments and faults apart. It sees only the head of a long
   line, cuts names at 50 bytes and reports no empty section, so the text itself is taken from the
   whole line, which the reader keeps. */
#include "driver/plan/sections.h"

#include "driver/base/files.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 100 };

struct reader {
  const char *path;
  char *rest, *line, *where;
  int line_number;
  bool continues; /* the line carries on the value of the one before */
  struct sections sections;
};

struct entry *section_entry(const struct section *section, const char *key) {
  for (size_t i = 0; i < section->count; i++)
    if (strcasecmp(section->entries[i].key, key) == 0)
      return &section->entries[i];
  return NULL;
}

void section_set(struct section *section, const char *key, const char *value, const char *where) {
  struct entry *entry = section_entry(section, key);
  if (!entry) {
    if (section->count == MAX_ENTRIES)
      die("%s: more keys in one section than the limit of %d", where, MAX_ENTRIES);
    section->entries = xrealloc(section->entries, (section->count + 1) * sizeof *entry);
    entry = &section->entries[section->count++];
  }
  *entry = (struct entry){xstrdup(key), xstrdup(value), xstrdup(where)};
  for (char *c = entry->key; *c; c++)
    *c = (char)tolower((unsigned char)*c);
}

/* A comment is ';' or '#' after a blank, but a title may have "#3". Returns the text trimmed. */
static char *without_comment(const struct reader *reader, char *text, bool is_title) {
  for (char *c = text; *c; c++)
    if (strchr(BLANKS, *c) &&
        (c[1] == ';' || (c[1] == '#' && (!is_title || strchr(BLANKS, c[2]))))) {
      *c = '\0';
      break;
    }
  if (!is_utf8(text))
    die("%s: this is not UTF-8 text; save the file as UTF-8", reader->where);
  return trim(text);
}

static void open_section(struct reader *reader) {
  struct sections *all = &reader->sections;
  char *header = without_comment(reader, reader->line, false), *bracket = strchr(header, ']');
  if (!bracket || bracket[1])
    die("%s: expected [name] alone on its line", reader->where);
  *bracket = '\0';
  const char *name = trim(header + 1);
  if (!*name || strlen(name) > LONGEST_NAME)
    die("%s: a section's name has 1 to %d bytes", reader->where, LONGEST_NAME);
  for (size_t i = 0; i < all->count; i++)
    if (strcasecmp(all->items[i].name, name) == 0)
      die("%s: [%s] was already begun at %s", reader->where, name, all->items[i].where);
  if (all->count == MAX_SECTIONS)
    die("%s: more sections than the limit of %d", reader->where, MAX_SECTIONS);
  all->items = xrealloc(all->items, (all->count + 1) * sizeof *all->items);
  all->items[all->count++] =
      (struct section){.name = xstrdup(name), .where = xstrdup(reader->where)};
}

/* To inih every indented line is a continuation; here one with a key of its own is not. */
static char *next_line(char *buffer, int size, void *context) {
  struct reader *reader = context;
  char *line = strsep(&reader->rest, "\n");
  if (!line)
    return NULL;
  free(reader->where);
  reader->where = format("%s:%d", reader->path, ++reader->line_number);
  reader->line = trim(line);
  if (strchr(reader->line, '\r'))
    die("%s: a carriage return alone; end lines with LF or CRLF", reader->where);
  reader->continues = reader->line > line && strcspn(line, "=:") >= strcspn(line, ";#");
  if (*reader->line == '[') {
    open_section(reader);
    snprintf(buffer, size, "[section]\n");
  } else {
    snprintf(buffer, size, "%s%.*s\n", reader->continues ? " " : "", size - 4, reader->line);
  }
  return buffer;
}

static int take_entry(void *context, const char *inih_section, const char *key, const char *head) {
  (void)inih_section, (void)head;
  struct reader *reader = context;
  if (reader->sections.count == 0)
    die("%s: '%s' comes before any [section]", reader->where, key);
  struct section *section = &reader->sections.items[reader->sections.count - 1];
  bool is_title = strcasecmp(key, "title") == 0;
  if (reader->continues && section->count > 0) {
    struct entry *last = &section->entries[section->count - 1];
    char *joined = format("%s%s%s", last->value, is_title ? " " : ",",
                          without_comment(reader, reader->line, is_title));
    free(last->value);
    last->value = joined;
    return 1;
  }
  const struct entry *earlier = section_entry(section, key);
  if (earlier)
    die("%s: '%s' was already set at %s", reader->where, key, earlier->where);
  section_set(section, key, without_comment(reader, strpbrk(reader->line, "=:") + 1, is_title),
              reader->where);
  return 1;
}

struct sections read_sections(const char *path) {
  size_t size;
  char *text = read_file(path, MAX_FILE_BYTES, &size);
  if (strlen(text) != size)
    die("%s: this is not UTF-8 text; save the file as UTF-8", path);
  struct reader reader = {.path = path, .rest = text + (after(text, "\xEF\xBB\xBF") ? 3 : 0)};
  int faulty_line = ini_parse_stream(next_line, &reader, take_entry, &reader);
  if (faulty_line != 0)
    die("%s:%d: expected [section], key = value, or a comment after ; or #", path, faulty_line);
  free(reader.where);
  free(text);
  return reader.sections;
}
